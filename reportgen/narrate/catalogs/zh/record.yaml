record:
  heading: 给工程师
  ranges: 小字是{level}置信区间。
  macro_left_out: 有{n}个类别的{metric}无法计算，未计入平均值。
  undefined:
    precision: 模型从未判出过{names}，其精确率无法计算（–）。
    recall: 数据中没有实为{names}的{items}，其召回率无法计算（–）。
    f1: "{names}既未出现，也未被判出过，其F1值无法计算（–）。"
    specificity: 数据中没有其他类别，{names}的特异度无法计算（–）。
    npv: 模型没有给出过其他判定，{names}的阴性预测值无法计算（–）。
    unchecked: 抽查未能覆盖，{names}的{metric}无从得知（–）。
    overall: “–”表示分母为零，或所依据的判定尚未抽查。
  config: 由reportgen {version}根据{config}生成（SHA-256：{checksum}）。
  version: 由reportgen {version}生成。
  overridden: 本次临时改动的配置项：{keys}。
  finding_warning: "**请工程师检查输入。**读取时出现了{n}条警告。"
  finding_unlabelled: "**请为更多{items}补上真实类别。**有{share}因缺少真实类别而未计入，数字可能因此有偏差。"
  finding_blanks: "**请补全抽查表。**其中{share}未填写或填了“无法判断”，模型的表现可能因此被高估。"
  elsewhere: 未印出的内容见HTML报告；全部数据见Excel工作簿或metrics.json。
  recipes: 如何落实
  bytes: "{n}字节"
  checksum: SHA-256 {checksum}
  how:
    labels: "要得到结论，请用标注取代“truth: none”。如果标注来得晚，可用“time.lag”评估较早的时段。"
    spot_check: "也可以去掉“truth: none”，再用“reportgen sample”生成抽查表。"
    lag: 如果标注总是来得晚，请设置“time.lag”，评估较早的时段。
    history: 要判断一次运行是否正常，请设置“history”，或在“predictions.columns.time”中指定时间列。
  query: "{role}由以下查询读取："

rows:
  read: 读入
  added: 补入：有真实类别，无预测
  estimated: 缺少真实类别：由已评估的行估计
  judged: 参与评估
  items: 这些行代表的{items}数量
  unanswered: 其中：未判定
  by_default: 其中：采用默认的真实类别
  left_out:
    no_truth: 未计入：缺少真实类别
    no_time: 未计入：缺少时间
    after_date: 未计入：晚于报告日期
    before_window: 属于更早的时段：只计入时间线
    totals: 未计入：合计行
    unfilled: 未计入：未填写
    cannot_tell: 未计入：“无法判断”
    checked_twice: 未计入：重复抽查
    revised: 未计入：已被后面的行取代
  truth:
    no_prediction: 真实类别未计入：没有对应的预测
    revised: 真实类别未计入：已被后面的行取代
  skipped:
    empty: 非数据行：空行
    above_header: 非数据行：位于表头之上
    other_models: 未读取：属于未列出的模型
    repeated_header: 非数据行：重复的表头
  causes: 未判定的原因：{causes}。
  no_answer:
    empty: 预测为空（{n}{measure}）
    declined: 模型放弃判定（{n}{measure}）
    unlisted: 输出不属于任何类别（{n}{measure}）
    unsure: 置信度低于阈值（{n}{measure}）
    no_confidence: 缺少置信度（{n}{measure}）
    no_prediction: 该编号没有预测（{n}{measure}）

role:
  predictions: 预测
  truth: 真实类别
  baseline: 基线
  matrix: 混淆矩阵
  classes: 类别名称
  spot_check: 抽查表

method:
  verdicts: 结论依据精确率和召回率，在整个置信区间内都成立才算确定。未判定会拉低召回率和准确率，但不影响精确率。
  paired: 变化经逐一配对检验（McNemar mid-p检验，精确率用配对z检验），并作Holm校正；F1值未作检验。
  unpaired: 变化经两比例z检验，并作Holm校正；F1值未作检验。
  effective: 由于各数字是估计值，检验按有效样本量进行，已考虑各样本所代表的数量不同。
  limits: 置信区间只反映抽到哪些{items}的偶然性，不包括真实类别记错的情况，也不适用于今后与这批不同的{items}。

glossary:
  precision: "**精确率：**被判为某类别的{items}中，确实属于该类别的比例。"
  recall: "**召回率：**确实属于某类别的{items}中，被模型找出的比例。"
  f1: "**F1值：**精确率和召回率的综合，两者都高时它才高。"
  specificity: "**特异度：**不属于某类别的{items}中，没有被判为该类别的比例。"
  npv: "**阴性预测值：**没有被判为某类别的{items}中，确实不属于该类别的比例。"
  averages: "**宏平均：**各类别不论大小，权重相同。"
  agreement: "**Kappa和MCC：**判定与真实类别的一致程度，1为完全一致，0为与随机猜测无异。"
