# Simplified Chinese. The keys and placeholders are those in en/, and {measure} is the noun's measure word.
# One word for each idea: 判定 the model's answer, 结论 our verdict, 采信 label, 初筛 screen, 暂定 provisional,
# 真实类别 the truth, 抽查 spot check, 核对 check an item, 门禁 the gate, 评估 a run, 阈值 cut-off.
language:
  item: 记录
  items: 记录
  measure: 条
  sentence_gap: ""
  comma: 、
  and: 和
  date: "{year}年{month}月{day}日"
  months: 1 2 3 4 5 6 7 8 9 10 11 12
  units: 万=1e4 亿=1e8 万亿=1e12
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
  times: （很可能为{low}至{high}次）

use:
  both: 可放心使用
  label: 判出即可信
  screen: 适合做初筛
  manual: 须人工处理
  unknown: 尚无结论
  first: 优先复核
  usual: 本就占多数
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
  details: 详情
  see_page: 第{page}页
  pdf: 打开PDF
  back: ↑ 返回表格
  filter: 查找类别
  every_verdict: 全部结论
  showing: 共{total}个类别，显示{shown}个
  mix_ups: 最常见的误判
  unlisted: 不属于任何类别的常见输出
  differing: 结论与整体不同的分组
  every_pair: 各分组的全部类别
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
  labelled: 已标注{n}{measure}
  date: "{date}"
  period: "{start}至{end}"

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

left_out:
  rows: 另有{n}项未在此列出，详见metrics.json。
  unprinted: 另有{n}项未印出。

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
  file: 来源
  role: 用途
  advice: 建议

workbook:
  summary: 摘要
  classes: 各类别
  matrix: 混淆矩阵
  cells: 矩阵明细
  changes: 变化
  gate: 质量门禁
  slices: 分组
  review: 复核队列
  corner: 真实类别 ↓  模型的判定 →
  estimated: 数量是对全部{items}的估计。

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
