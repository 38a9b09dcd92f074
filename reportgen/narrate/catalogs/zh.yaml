# Simplified Chinese. The keys and placeholders are those of en.yaml, and {measure} is the noun's measure word.
# One word for each idea: 判定 the model's answer, 结论 our verdict, 采信 label, 初筛 screen, 暂定 provisional,
# 真实类别 the truth, 抽查 spot check, 核对 check an item, 门禁 the gate, 评估 a run, 阈值 cut-off.
language:
  item: 记录
  items: 记录
  measure: 条
  sentence_gap: ""
  locale: zh_Hans_CN
  date: y年M月d日
  font: Noto Sans CJK SC, PingFang SC, Microsoft YaHei

name: “{name}”
no_answer: 未判定
points: "{points}个百分点"
list:
  others: 另外{n}个
range:
  counts: （很可能为{low}至{high}{measure}）
  percent: （很可能为{low}%至{high}%）
  between: "{low}至{high}"

use:
  both: 可采信，可初筛
  label: 可采信，勿初筛
  screen: 只可初筛
  manual: 须人工处理
  unknown: 尚无结论
  provisional: 暂定
  marked: "{verdict}（暂定）"

status:
  pass: 通过
  fail: 未通过
  unsure: 存疑

page:
  contents: 目录
  number: 第{page}页，共{pages}页
  logo: 标志
  note: 作者说明
  findings: 优先关注
  details: 详情
  see_page: "页码 "
  filter: 查找类别
  every_verdict: 全部结论
  showing: 共{total}个类别，显示{shown}个
  mix_ups: 最常见的误判
  unlisted: 不属于任何类别的常见输出
  differing: 结论与整体不同的分组
  every_pair: 各分组的全部类别
  config: 如需启用这些阈值，请在配置中加入
  warnings: 警告
  class_metrics: 各类别指标
  overall_metrics: 整体指标
  rows: 各行数据的去向
  inputs: 输入文件
  method: 方法
  glossary: 术语
  figures: 本报告的数据

byline:
  model: 模型 {model}
  items: "{n}{measure}{items}"
  checked: 抽查{n}{measure}
  date: "{date}"
  period: "{start}至{end}"

answer:
  all:
    every: {one: "**模型的判定可以直接采信。**", other: "**全部{n}个类别**的判定都可以直接采信。"}
    some:
      named: "{total}个类别中，**有{n}个类别的判定可以直接采信**：{names}。"
      counted: "{total}个类别中，**有{n}个类别的判定可以直接采信**。"
    none: "**不论哪个类别，模型的判定都不可直接采信。**"
    unknown: "**证据太少，还无法判断模型能用来做什么。**"
  rest:
    every: 其他{n}个类别的判定都可以直接采信。
    some:
      named: 其他类别中，{names}的判定可以直接采信。
      counted: 其他{total}个类别中，有{n}个的判定可以直接采信。
    none: 其他类别的判定都不可直接采信。
    unknown: 其他类别证据太少，还无法下结论。
  incomplete:
    named: 不过{names}漏得太多，不能指望模型找全。
    counted: 不过其中{n}个类别漏得太多，不能指望模型找全。
  screen:
    named: "{names}只能用模型初筛，再由人工确认。"
    counted: 有{n}个类别只能用模型初筛，再由人工确认。
  manual:
    named: "{names}须人工处理。"
    counted: 有{n}个类别须人工处理。
  unbelievable: "**判为{name}的结果不可信：**其中只有{right}属实。"
  unknown:
    named: "{names}证据太少，还无法下结论。"
    counted: 有{n}个类别证据太少，还无法下结论。
  provisional: 以上结论中有{n}个是暂定的。
  sole: "**这批{items}全是{name}，因此只能看出模型能找出多少，看不出它的判定是否可信。**"
  despite_gate: 以上只是对照目标得出的结论，不改变门禁未通过的结果。
  provisional_all: 以上结论都是暂定的。
  overall: 总体来看，每{base}{measure}{items}中，{right}{measure}判对，{wrong}{measure}判错。
  overall_silent: 总体来看，每{base}{measure}{items}中，{right}{measure}判对，{wrong}{measure}判错，{silent}{measure}未判定。

tile:
  rate: "{n} / {base}"
  counted: "{n} / {base}"
  range: "{percent}，很可能为{low}%至{high}%"
  right: 判对的{items}
  wrong: 判错的{items}
  silent: 未判定的{items}
  unchecked: 每种判定都抽查过才能得知
  found: 实为{name}的{items}被找出
  missed: 实为{name}的{items}被漏掉
  false_alarms: 判为{name}的{items}是误报
  causes: 合计未判定{unanswered}{measure}，误判{misjudged}{measure}

summary:
  heading: 结论
  uses: 各类别可以怎么用
  uses_of_many: 各类别可以怎么用
  neediest: 共{total}个类别，这里列出最需要关注的{n}个。
  bars: 圆点是测得的值，色带是真实值很可能所在的范围，竖线是目标。
  extremes: 表现最好的是{best}，最差的是{weakest}。
  meanings: "**采信：**模型的判定至少{precision}正确，可直接采用，无须复核。**初筛：**该类别至少{recall}能被找出，可先由模型缩小范围，再交给人工。"
  default_both: 这两个目标只是默认值，请按业务需要自行设定。
  default_precision: 前一个目标只是默认值。
  default_recall: 后一个目标只是默认值。
  own_targets: "{names}另有单独设定的目标。"
  provisional: "**暂定：**数据增多后，结论可能改变。"
  estimated: 以上是根据抽查的{n}{measure}，对全部{total}{measure}{items}所作的估计。
  left_out: 另有{n}行因缺少真实类别或已被后面的行取代，未计入。
  weighted: 比率已按抽样权重加权，数量未加权。

action:
  both: "**判为{name}的可以直接采信，也可以用模型初筛这一类。**"
  label: "**判为{name}的可以直接采信，但不能指望模型找全。**"
  screen: "**可先用模型筛出疑似{name}的{items}，再由人工确认。**"
  manual: "**{name}须人工处理：**模型错得多，漏得也多。"
  unknown: "**{name}暂时不要依赖模型：**证据太少，好坏都还说不准。"
  never_occurs: "**{name}无从评价：**这批{items}中没有真正属于这一类的。"
  never_seen: "**{name}暂时无从评价：**抽查的{items}中没有真正属于这一类的。"
  never_predicted: "**{name}须人工处理：**模型从未判出过这一类。"
  no_better_than_chance: "**{name}须人工处理：**不管实际是不是，模型判为这一类的机会都差不多，连用于初筛也意义不大。"
  label_recall_uncertain: "**判为{name}的可以直接采信。**找得够不够全、能否用于初筛，还不确定。"
  screen_precision_uncertain: "**可先用模型筛出疑似{name}的{items}，再由人工确认。**判定能否直接采信，还不确定。"
  manual_recall_uncertain: "**{name}须人工处理：**模型错得太多。找得够不够全、能否用于初筛，还不确定。"
  manual_precision_uncertain: "**{name}须人工处理：**模型漏得太多。判定能否直接采信，还不确定。"

card:
  precision: 每{base}{measure}被判为{name}的{items}，约{n}{measure}属实{range}。
  precision_all: 被判为{name}的{items}未见错判，属实的比例为100%{range}。
  precision_none: 每{base}{measure}被判为{name}的{items}，没有一{measure}属实{range}。
  precision_counted: 有{n}{measure}{items}被判为{name}，其中{right}{measure}属实，占{percent}{range}。
  precision_unchecked: 被判为{name}的{items}还没有抽查过。
  recall: 每{base}{measure}实为{name}的{items}，能找出{found}{measure}{range}。
  recall_counted: 实为{name}的有{n}{measure}，找出了{found}{measure}，占{percent}{range}。
  recall_unchecked: 漏掉多少，要等每种判定都抽查过才能得知。
  missed_silent: 其余{unanswered}{measure}未判定。
  missed_wrong_one: 其余{misjudged}{measure}被误判为{taken}。
  missed_wrong_several: 其余{misjudged}{measure}被误判，最常被判为{taken}。
  missed_both_one: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判为{taken}。
  missed_both_several: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判，最常被判为{taken}。
  screening: 假如一批{items}中{name}已占90%，初筛后这一比例为{purity}，代价是每{base}{measure}{name}会漏掉{lost}{measure}。
  screening_lossless: 假如一批{items}中{name}已占90%，初筛后这一比例为{purity}，且本次未见遗漏。
  evidence: 依据：判为此类{predicted}{measure}，实为此类{support}{measure}，判对{correct}{measure}。
  evidence_weighted: 依据（加权前）：判为此类{predicted}{measure}，实为此类{support}{measure}，判对{correct}{measure}。
  evidence_missed: 遗漏：未判定{unanswered}{measure}，误判{misjudged}{measure}。
  evidence_checked: 抽查：从判为此类的{items}中核对了{checked}{measure}，{correct}{measure}属实。
  own_targets: 此类的单独目标：精确率{precision}，召回率{recall}。

doubt:
  open: 此结论是暂定的。
  too_close: 此结论是暂定的：有一项比率与目标太接近，难以断定是否达标。
  provisional_items: 此结论是暂定的，再有约{n}{measure}实为{name}的{items}即可确定。
  provisional_checks: 此结论是暂定的，再抽查约{n}{measure}即可确定。
  unknown_items: 要得出确定的结论，还需约{n}{measure}实为{name}的{items}。
  unknown_checks: 要得出确定的结论，还需再抽查约{n}{measure}。

subject:
  accuracy: 判对的比例（准确率）
  coverage: 给出判定的比例（覆盖率）
  accuracy_when_answered: 已判定部分的准确率
  precision: 判为{name}且属实的比例（精确率）
  recall: "{name}被找出的比例（召回率）"
  f1: "{name}的F1值"
  specificity: "{name}的特异度"
  npv: "{name}的阴性预测值"
  support: 参与评估的{name}数量
  items: 参与评估的{items}数量
  labelled_share: 已知真实类别的比例
  macro_precision: 各类别平均精确率（宏平均）
  macro_recall: 各类别平均召回率（宏平均）
  macro_f1: 各类别平均F1值（宏平均）
  weighted_precision: 按类别大小加权的精确率
  weighted_recall: 按类别大小加权的召回率
  weighted_f1: 按类别大小加权的F1值
  kappa: 扣除巧合后的一致程度（Kappa）
  mcc: 马修斯相关系数（MCC）
  commonest: 一律判为{name}的准确率

gate:
  failed:
    one: "**未通过质量门禁，请勿发布此模型。**唯一的一项检查未通过。"
    other: "**未通过质量门禁，请勿发布此模型。**{n}项检查中有{failed}项未通过。"
  failed_run:
    one: "**未通过质量门禁，本次结果需要排查。**唯一的一项检查未通过。"
    other: "**未通过质量门禁，本次结果需要排查。**{n}项检查中有{failed}项未通过。"
  passed: {one: "**已通过质量门禁。**唯一的一项检查达标。", other: "**已通过质量门禁。**{n}项检查全部达标。"}
  passed_unsure:
    one: "**已通过质量门禁，**但唯一的一项检查存疑。"
    other: "**已通过质量门禁，**但{n}项检查中有{unsure}项存疑。"
  more: 另有{n}项未通过或存疑的检查未在此列出。
  line: "{status}。{check}"
  reach: 以现有数据量，准确率下降约{overall}，或一般类别的召回率下降约{recall}，就能察觉；降幅更小则可能察觉不到。
  reach_overall: 以现有数据量，准确率下降约{overall}就能察觉，但单个类别的下降很难察觉。

check:
  floor_pass: "{subject}为{value}，达到下限{floor}。"
  floor_fail: "{subject}为{value}，低于下限{floor}。"
  unproven: "{subject}为{value}，但实际可能低至{low}，不足以证明达到下限{floor}。"
  no_range: "{subject}为{value}，但算不出误差范围，无法证明达到下限{floor}。"
  no_drop: "{subject}没有下降。"
  drop_pass: "{subject}下降{drop}，未超过允许的{limit}。"
  drop_fail: "{subject}下降{drop}，超过允许的{limit}。"
  drop_unsure: "{subject}下降{drop}，超过允许的{limit}，但可能只是随机波动。"
  no_items: "{subject}未检查：本次没有这类{items}。"
  undefined_pass: "{subject}在基线中没有数值，谈不上下降。"
  undefined_unsure: "{subject}本次无法计算，因此未作比较。"
  undefined_fail: "{subject}本次无法计算，按未达下限处理。"
  no_baseline: 此前没有通过门禁的评估可供比较，因此未检查是否下降。

changes:
  baseline: 基线
  baseline_model: 模型{model}
  baseline_run: "{date}的评估"
  whole: 整体表现
  news:
    same: "**与{baseline}相比没有实质变化：**差异都在随机波动的范围内。"
    worse: "**与{baseline}相比，{worse}变差了。**"
    better: "**与{baseline}相比，{better}变好了，**且没有明显变差之处。"
    mixed: "**与{baseline}相比，{worse}变差了，**{better}则有改善。"
  heading:
    same: 与{baseline}相比没有实质变化
    worse: 与{baseline}相比，{worse}变差
    better: 与{baseline}相比，{better}变好
    mixed: 与{baseline}相比，{worse}变差，{better}变好
  gate_passed: 已通过质量门禁
  gate_failed: 未通过质量门禁
  checks: 门禁的各项检查
  other_checks: 另有{n}项针对单个类别降幅的检查，均已通过。
  traded: 有{n}{measure}{items}原先没判对，现在判对了；有{broken}{measure}原先判对，现在没判对。
  paired: 两个模型判定的是同样的{n}{measure}{items}。
  unpaired: 本次的{n}{measure}{items}无法与{baseline}的{before}{measure}逐一对应，只能比较比率，因此较难察觉小的变化。
  noise: 只有难以用随机波动解释的差异才算实质变化，判断时已考虑比较的次数。
  worse: "**变差：**{subject}从{before}降至{after}，下降{points}。"
  better: "**变好：**{subject}从{before}升至{after}，上升{points}。"
  mark_worse: "{points} 变差"
  mark_better: "{points} 变好"
  unchanged: 相同
  ranges: 变化以百分点计，下方是很可能的范围。未标“变好”或“变差”的可能只是随机波动；F1值未作检验。各数字分别四舍五入。
  verdicts: 有{n}个类别的结论变了；比率接近目标时，仅随机波动就可能改变结论。
  items_only_here: 有{n}{measure}{items}不在基线中，未参与这项比较，其他部分照常计入。
  items_only_in_baseline: 有{n}{measure}{items}只出现在基线中，未计入。
  ids: 编号如：{ids}。
  paired_only_here: 只有本模型判出过{names}。
  paired_only_in_baseline: 只有基线判出过{names}，这些判定按错误计。
  stored_only_here: 基线中没有{names}的数据。
  stored_only_in_baseline: 基线中有{names}的数据，本次没有。

trends:
  heading:
    drop: 模型表现变差了
    decline: 模型表现在缓慢下滑
    rise: 模型表现变好了
    volume: "{items}数量有明显变化"
    mix: 类别构成有明显变化
    steady: 最近{n}次评估没有实质变化
  first: 这是历史记录中的第一次评估。
  no_news: "**与上次评估相比没有实质变化。**"
  lead: 下图是{since}以来的{n}次评估。色带是真实值很可能所在的范围，带内的起伏多半是随机波动。
  failed: 其中{n}次未通过门禁。
  model: "{date}起改用模型{model}。"
  some_classes: 图中只画出有变化或表现最差的类别。
  drop: "**{since}之后出现实质下降。**{subject}从{before}降至{after}，下降{points}。"
  rise: "**{since}之后出现实质提升。**{subject}从{before}升至{after}，上升{points}。"
  decline: "**{since}以来缓慢下滑。**{subject}从最初几次的平均{before}降至最近几次的{after}。"
  fewer: "**{items}比平时少得多：**本次{after}{measure}，平时约{before}{measure}。请检查数据是否到齐。"
  more: "**{items}比平时多得多：**本次{after}{measure}，平时约{before}{measure}。请检查是否重复计数。"
  mix_support: "**类别构成变了。**{name}占全部{items}的{after}，上次为{before}。"
  mix_predicted: "**类别构成变了。**判为{name}的占全部{items}的{after}，上次为{before}。"
  line_precision: 判得准（精确率）
  line_recall: 找得全（召回率）
  alt: 折线图：{title}在{n}次评估中的走势及很可能的范围。

audit:
  heading: 从{total}{measure}{items}中抽查了{n}{measure}
  told:
    one: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}，实为{actual}。
    other: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}：{correct}{measure}属实，{wrong}{measure}实为{actual}。
  told_clean:
    one: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}，判定属实。
    other: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}，全部属实。
  told_silent: 未判定的{size}{measure}{items}中抽查了{n}{measure}。
  told_unchecked: 判为{name}的{size}{measure}{items}一{measure}也没有抽查，与之相关的数字都无从得知。
  blanks: 未填写和填“无法判断”的行未计入。如果这些正是难判的情形，模型的表现就被高估了。
  sizes: 各类别实际有多少
  estimates: 带≈的数字是根据抽查估计的，下方是很可能的范围。
  next_heading: 下一步抽查哪里最有用
  next: 如果再抽查{n}{measure}，最好优先抽查这些判定：{shares}。
  next_share: "{name}{n}{measure}"
  next_none: 继续抽查也不太可能改变任何结论。
  rare: "{names}漏掉了多少，目前只能粗略估计。少见类别的遗漏混在其他判定里，只有大量抽查那些判定才能发现。"
  how: 用下面的命令即可抽取这一轮：
  finding_unchecked: "**请抽查结果为{names}的{items}。**这{n}{measure}完全没有抽查过，因此准确率和各类别的召回率都无从得知。"
  finding_more: "**{name}的实际数量比模型判出的多：**实际{real}{measure}左右（很可能为{low}至{high}{measure}），而模型判出{claimed}{measure}。"
  finding_fewer: "**{name}的实际数量比模型判出的少：**实际{real}{measure}左右（很可能为{low}至{high}{measure}），而模型判出{claimed}{measure}。"
  finding_next: "**多抽查一些结果为{names}的{items}。**这最有助于确定尚未确定的结论。"

mistakes:
  heading: 最常见的错误是把{actual}判成{predicted}
  none: 模型没有判错过
  none_seen: 抽查未发现错判
  false_alarms: "**误报：**实为{other}的{support}{measure}{items}中，有{count}{measure}被判为{name}（{share}）。"
  misses: "**漏报：**实为{name}的{support}{measure}{items}中，有{count}{measure}被判为{other}（{share}）。"
  unanswered: "**未判定：**另有{count}{measure}实为{name}的{items}因未判定而漏掉。"
  rest: 另有{n}种较少见的误判。
  unlisted_note: 这些输出按未判定计。如果其中有某个类别的另一种写法，请把它加入该类别的`aliases`。
  finding: "**查明{actual}为何被判成{predicted}。**这样的{items}有{count}{measure}，占全部错判的{share}。"
  finding_mutual: "**着重区分{actual}和{predicted}。**有{count}{measure}{actual}被判成{predicted}，反过来有{back}{measure}，合计占全部错判的{share}。"
  finding_silent: "**查明{name}为何有{share}未判定。**这一类漏掉的{items}中，未判定{unanswered}{measure}，误判{misjudged}{measure}。"
  finding_unlisted:
    one: "**有{n}个输出不属于任何类别，**内容是{answer}。"
    other: "**有{n}个输出不属于任何类别，**最常见的是{answer}。"
  finding_commonest: "**{accuracy}的准确率说明不了什么。**一律判为{name}，准确率也有{commonest}。"

heatmap:
  row_title: 真实类别
  column_title: 模型的判定
  rows:
    title: 每一类被判成了什么
    caption: 这是混淆矩阵，请横着看：颜色越深，在该行中的占比越大；对角线是被找出的比例（召回率）。
    alt: 热力图：{n}个真实类别与模型判定的对照，按在各真实类别中的占比着色。
  columns:
    title: 每种判定实际是什么
    caption: 请竖着看：每格是在该判定中的占比；对角线是属实的比例（精确率）。
    alt: 热力图：{n}个真实类别与模型判定的对照，按在各判定中的占比着色。
  change:
    title: 判定发生了哪些变化
    caption: 每格是它在该行中的占比较基线变化了几个百分点。小的变化多半是随机波动。
    alt: 热力图：{n}个真实类别的判定较基线的变化。
  legend_answers: {right: 判对, wrong: 判错, silent: 未判定}
  legend_change: {right: 变好, wrong: 变差, silent: 未判定的增减}
  grouped: 共{total}个类别，图中只显示最易混淆的{n}个；同一方框内的类别容易相互混淆。
  some: 共{total}个类别，图中只显示{n}个。
  estimated: 带≈的数字是对全部{items}的估计，括号内是实际抽查到的数量。
  weighted: 颜色深浅已加权，数量未加权。
  unchecked: "{names}所在的列为空，是因为没有抽查，并不表示数量为零。"
  tip_row: 实为{actual}，结果为{predicted}：{count}{measure}，占该行的{share}
  tip_column: 实为{actual}，结果为{predicted}：{count}{measure}，占该列的{share}
  tip_change: 实为{actual}，结果为{predicted}：{points}个百分点

classes:
  heading:
    every: 逐类分析：{total}个类别全部达到两项目标
    some: 逐类分析：{total}个类别中有{n}个达到两项目标
    none: 逐类分析：未见同时达到两项目标的类别
    sole: 类别详情
  cards_left_out: 共{total}个类别，下面介绍最需要关注的{n}个。
  chart:
    title: 各类别与两项目标的对比
    caption: 越靠右，找得越全；越靠上，判得越准。两条线是目标，点的形状表示结论。
    alt: 散点图：{n}个类别的精确率和召回率，两项目标把图分成四个结论区域。
    undefined: 有{n}个类别缺少精确率或召回率，未画出。
    own_targets: 单独设定了目标的类别，按各自的目标评价。
  finding_sole: "**请加入其他类别再测试。**这批数据只有一个类别，测不出误报，精确率也就没有多少意义。"
  finding_unknown: "**补充{name}的样本。**现有数量太少，要得出确定的结论还需约{n}{measure}。"
  finding_many: "**用更多{items}来测试。**每类再增加约{more}{measure}，即可确定{n}个类别的结论。"
  finding_provisional: "**补充{name}的样本。**再有约{n}{measure}，暂定的结论即可确定。"

slices:
  heading_weak: "{group}时，模型表现较差"
  heading_differs: 有些结论并非在每个分组都成立
  heading_even: 没有哪个分组明显较差
  group: "{column}为“{value}”"
  group_empty: "{column}为空"
  pair: "{column}：{value}"
  empty: （空）
  mark: 薄弱
  weak: "**请排查{group}的{items}。**这{n}{measure}只判对了{here}，其余的判对了{elsewhere}。"
  others: 另有{n}个分组也较薄弱。
  lead: 只有差距难以用随机波动解释时，才把分组标为薄弱，判断时已考虑所比较的分组数。
  bars: 竖线是所有分组合计的准确率。
  finding_differs: "**{group}时，{name}的结论不成立，**应为“{verdict}”。"

examples:
  heading_confident: 模型最有把握的错判，可能是真实类别记错了
  heading_plain: 一些错判的实例
  lead_confident: 请先人工核对这些实例。模型如此有把握却被算作判错，往往是记录的真实类别有误。
  lead_plain: 以下是最常见误判的实例。请核对是模型判错了，还是真实类别记错了。

thresholds:
  heading:
    one: 设置置信度阈值后，{name}的判定即可采信
    other: 设置置信度阈值后，可采信的类别能增加{n}个
  heading_none: 仅靠置信度阈值，无法让薄弱类别变得可信
  heading_overall: 把没把握的{items}交给人工，可以减少错判
  lead: 置信度低于阈值时，模型不作判定，改由人工处理。下列阈值是计入误差后仍能达到精确率目标的最低值，请再用新数据验证。
  cut_off: "**{name}：**只采用置信度不低于{at}的判定，精确率为{right}%（现为{right_now}%），召回率为{found}%（现为{found_now}%）。这样的判定有{predicted}{measure}，其中{correct}{measure}属实。"
  hopeless: 对于{names}，找不到能确保达标的阈值，需要更好的模型或更多数据。
  overall: 所有类别共用一个阈值
  overall_lead: 如果只在置信度不低于{at}时才作判定，模型能判定{coverage}的{items}，其中{right}判对（现为{now}）。
  as_now: 现状
  finding: "**设置阈值后，{name}的判定即可采信。**只采用置信度不低于{at}的判定，属实的比例从{right_now}%变为{right}%，能找出的比例从{found_now}%变为{found}%。"

scores:
  heading:
    ranking: 模型的分数能否把{items}区分开
    honest: 没有迹象表明置信度会误导人
    over: 模型过于自信
    under: 模型比它自己估计的更准
    "off": 模型的分数不能当作概率
  claim: 模型自称有约{claimed}的把握时，每100{measure}判对{right}{measure}{range}。
  claim_class: 模型认为有约{claimed}的可能是{name}的{items}，每100{measure}中有{right}{measure}确实是{range}。
  finding: "**不要把置信度当作判对的概率。**"
  ranks: 任取一{measure}属于某类别的{items}和一{measure}不属于的，平均每100次有{times}次，模型给前者的分数更高（AUC）。
  ranks_class: 任取一{measure}实为{name}的{items}和一{measure}不是的，每100次有{times}次，模型给前者的分数更高（AUC）。
  top_k: 真实类别排进分数前几名的比例：{tops}。
  top: 前{k}名{share}
  some: 图中只画出最重要或区分得最差的{n}个类别。
  areas: 数值是各类别曲线下的面积，1为满分。最差的排在最前。
  axis_found: 找出的比例（召回率）
  axis_right: 属实的比例（精确率）
  axis_alarms: 其他类别被误报的比例
  axis_claimed: 模型自称的把握
  axis_outcome: 实际判对的比例
  axis_outcome_class: 实际属于该类的比例
  pr:
    title: 找得越全，判得越不准
    caption: 每条曲线是一个类别在阈值逐步降低时的表现，越靠右上越好。
    alt: "{names}的精确率－召回率曲线。"
  roc:
    title: 找得越全，误报越多
    caption: 这是ROC曲线，越靠左上越好，虚线相当于随机猜测。
    alt: "{names}的ROC曲线。"
  calibration:
    title: “九成把握”真能对九成吗？
    caption: 落在虚线上，说明名副其实（校准良好）；落在虚线下方，说明分数虚高。
    alt: 折线图：模型实际判对的比例与自称把握的对照。

mix:
  heading:
    one: 按实际使用时的类别构成，{name}的结论会改变
    other: 按实际使用时的类别构成，有{n}个结论会改变
  heading_same: 按实际使用时的类别构成，结论依然成立
  changed: "**实际使用时，{name}的结论变为“{verdict}”。**当它占全部{items}的{share}时，判为这一类的约有{then}属实，而不是本次的{now}。"
  shifted: "**实际使用时，判为{name}的预计约有{then}属实，而不是本次的{now}。**届时这一类占全部{items}的{share}，本次占{measured}。"
  accuracy: 届时准确率为{then}，本次为{now}。
  lead: 一个类别越少见，判为这一类的结果中误报就越多；它被找出的比例则不变。

costs:
  amount: "{amount}{unit}"
  heading: 每1,000{measure}{items}，错判和未判定的成本为{cost}
  heading_unknown: 成本还无法估算
  unknown: 有些判定还没有抽查过，其中的错误无法计价。
  lead: 这里假定模型的判定不经复核直接采用，单价取自配置。
  saves: "**每1,000{measure}{items}可节省{difference}：**使用模型的成本为{cost}，全部人工处理则为{by_hand}。"
  loses: "**全部人工处理反而更省：**每1,000{measure}{items}的成本为{by_hand}，直接采用模型的判定则为{cost}。"
  even: "**成本与全部人工处理相同：**每1,000{measure}{items}均为{cost}。"
  at_mix: 按实际使用时的类别构成，每1,000{measure}{items}的成本为{cost}。
  cause: "{actual}被判成{predicted}"
  cause_silent: 未判定
  rest: 其他错误合计
  finding: "**重点防范{actual}被判成{predicted}。**这种错误代价最大：每1,000{measure}{items}损失{cost}，它占{share}。"
  finding_silent: "**设法减少未判定。**未判定的代价最大：每1,000{measure}{items}损失{cost}，它占{share}。"

record:
  heading: 附录：数据与方法
  ranges: 各比率下方是其{level}置信区间。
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
  finding_warning:
    one: "**请检查输入。**{text}"
    other: "**请检查输入，共有{n}条警告。**{text}"
  finding_unlabelled: "**有{share}的{items}真实类别未知，未计入。**如果它们与其余的不同，实际表现也会与本报告不同。"
  finding_blanks: "**抽查表中有{share}未填写或填了“无法判断”。**如果这些正是难判的情形，模型的表现就被高估了。"

rows:
  read: 读入
  added: 补入：有真实类别，无预测
  judged: 参与评估
  items: 这些行代表的{items}数量
  unanswered: 其中：未判定
  by_default: 其中：采用默认的真实类别
  left_out:
    no_truth: 未计入：缺少真实类别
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
  verdicts: 一个类别的精确率不低于{precision}即可采信，召回率不低于{recall}即可用于初筛；单独设定了目标的类别除外。结论在整个置信区间内都成立，才算确定。未判定会拉低召回率和准确率，但不影响精确率。
  ranges: “很可能”指{level}置信区间：单个比率用Wilson区间，F1值和各平均值用基于Clopper–Pearson方法的区间。
  spot_check: 每种判定分别抽样，再按各自的总数推算。“很可能”指{level}置信区间，其算法为reportgen自行设计，经过模拟检验，但没有公开发表的证明。
  weighted: 有抽样权重时，区间按Kish有效样本量计算。
  paired: 变化经逐一配对检验（McNemar mid-p检验，精确率用配对z检验），并作Holm校正。
  unpaired: 变化经两比例z检验，并作Holm校正。
  limits: 置信区间只反映抽到哪些{items}的偶然性，不包括真实类别记错的情况，也不适用于今后与这批不同的{items}。

glossary:
  precision: "**精确率：**被判为某类别的{items}中，确实属于该类别的比例。"
  recall: "**召回率：**确实属于某类别的{items}中，被模型找出的比例。"
  f1: "**F1值：**精确率和召回率的综合，两者都高时它才高。"
  specificity: "**特异度：**不属于某类别的{items}中，没有被判为该类别的比例。"
  npv: "**阴性预测值：**没有被判为某类别的{items}中，确实不属于该类别的比例。"
  averages: "**宏平均：**各类别不论大小，权重相同。"
  agreement: "**Kappa和MCC：**判定与真实类别的一致程度，1为完全一致，0为与随机猜测无异。"

left_out:
  rows: 另有{n}项未在此列出，详见metrics.json。
  classes: 共{total}个类别，这里只列出最需要关注的{n}个。全部类别见HTML报告、Excel工作簿和metrics.json。
  metrics: 共{total}个类别，这里只列出最需要关注的{n}个。全部类别的这些指标见Excel工作簿和metrics.json。

column:
  class: 类别
  label: 标签
  verdict: 结论
  firm: 是否确定
  items: 数量
  precision_plain: 判得准不准（精确率）
  recall_plain: 找得全不全（召回率）
  accuracy_plain: 判对（准确率）
  coverage_plain: 给出判定（覆盖率）
  precision: 精确率
  recall: 召回率
  f1: F1值
  specificity: 特异度
  npv: 阴性预测值
  support: 实际数量
  predicted: 判出数量
  misjudged: 误判
  measure: 指标
  value: 数值
  range: 置信区间
  low: "{metric}区间下限"
  high: "{metric}区间上限"
  before: 基线
  now: 本次
  change: 变化（百分点）
  verdict_before: 原结论
  verdict_now: 现结论
  precision_change: 精确率
  recall_change: 召回率
  f1_change: F1值
  result: 结果
  check: 检查项
  answer: 模型的判定
  checked: 已抽查
  correct: 判对
  unfilled: 未填写
  cannot_tell: 无法判断
  next_checks: 建议再抽查
  claimed: 模型判出
  real: 实际数量
  really: 真实类别
  called: 被判成
  recorded: 记录的类别
  of_class: 占该类别
  of_mistakes: 占全部错判
  standing: 评价
  group: 分组
  verdict_overall: 整体结论
  verdict_there: 该组结论
  id: 编号
  example: 内容
  confidence: 置信度
  cut_off: 置信度阈值
  right_when_answered: 已判定部分的准确率
  wrong_answers: 错判数量
  roc_auc: ROC AUC
  average_precision: 平均精度（AP）
  verdict_here: 本次结论
  verdict_in_use: 使用时结论
  share_here: 本次占比
  share_in_use: 使用时占比
  precision_here: 本次精确率
  precision_in_use: 使用时精确率
  cause: 原因
  cost_each: 单价
  cost_per_1000: 每1,000{measure}{items}
  of_cost: 占总成本
  fate: 去向
  rows: 行数
  file: 文件
  role: 用途
  checksum: SHA-256开头
  bytes: 字节数

workbook:
  summary: 摘要
  classes: 各类别
  matrix: 混淆矩阵
  cells: 矩阵明细
  changes: 变化
  gate: 质量门禁
  slices: 分组
  corner: 真实类别 ↓  模型的判定 →
  estimated: 数量是对全部{items}的估计。

warning:
  case_merged: "{spellings}只有大小写不同，已合并为一个类别。如需区分，请在`classes`中分别列出。"
  null_like_prediction: “{label}”出现在预测中，却从不是真实类别，因此按错判计。如果它表示未判定，请把它列入`abstain`。
  case_merged_more: 另有{n}个类别的大小写不统一，已各自合并。
  abstain_in_truth: “{label}”已列入`abstain`，但它也是真实类别，模型永远无法判对这些{items}。
  only_in_sheet: 抽查表中出现了“{label}”，但模型从未判出过这一类。如果是笔误，请更正抽查表。
  class_absent: 配置中有“{label}”，但数据中没有实为或被判为“{label}”的{items}。
  empty_files: 有{n}个输入文件没有数据。
  identical_files: 有{n}个预测文件与其他文件完全相同，其中的行也已计入。如果是误放的，请删除。
  other_truth: 有{n}{measure}{items}在基线文件中的真实类别与本次不同。两个模型都按本次的真实类别评估。
  no_confidence: 有{n}个预测缺少置信度，无法与`min_confidence`比较，按未判定计。
  no_score_column: “{label}”没有分数列，因此按分数永远判不出这一类。
  no_draw_record: 抽查表旁没有抽样记录（.draw.json）。只有表中各行确实是从这批预测的每种判定中随机抽取的，估计才成立。
  missing_font: 本机没有字体包含字符{characters}，PDF中会显示为方框。请安装{font}后重新生成。
  similar_labels: "{spellings}看起来很像，但已按不同类别统计。如果是同一类别，请在`classes`中列出，并把其他写法写入`aliases`。"
  similar_values: “{column}”列中的{spellings}看起来很像，但已按不同分组统计。如果是同一分组，请统一写法。
  null_like_truth: “{label}”被当作真实类别，且从未被判出过。如果它表示真实类别缺失，请清空这些单元格。
  matrix_rows: "矩阵的表头是“{text}”，配置却是`rows: {rows}`。如果行列弄反了，精确率和召回率就会互换。"

sheet:
  items: 待核对
  guide: 填写说明
  cannot_tell: 无法判断
  heading: 请核对{n}{measure}{items}
  step_look: 1. 按编号找到每{measure}{item}，自行判断它的真实类别。
  step_choose: 2. 在黄色的“{column}”列中选择该类别。
  step_doubt: 3. 拿不准时请选“{cannot_tell}”。不要猜，也不要跳过难判的。
  step_keep: 4. 不要改动编号，也不要增删行。填完后保存文件。
  choices: 可选项
  prompt: 请选择真实类别，拿不准时选“{cannot_tell}”。
