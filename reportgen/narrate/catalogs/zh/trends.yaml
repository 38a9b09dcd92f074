trends:
  period: {day: 天, week: 周, month: 个月}
  periods: {day: 天, week: 周, month: 个月}
  heading:
    ordinary: 平常的一{period}
    early: 最初几{periods}的记录
    pending: 这一{period}的标注尚未到齐
    unusual_drop: 这一{period}明显差于平时
    unusual_rise: 这一{period}明显好于平时
    continued_drop: "{since}以来差于平时"
    continued_rise: "{since}以来好于平时"
    lasting_drop: "{since}起持续偏低"
    lasting_rise: "{since}起持续改善"
    decline: 约从{since}起缓慢下滑
    volume: "{items}数量异常"
    mix: 类别构成异常
  opening:
    unusual_drop: "**这一{period}明显差于平时。**"
    unusual_rise: "**这一{period}明显好于平时。**"
    continued_drop: "**{since}以来差于平时。**"
    continued_rise: "**{since}以来好于平时。**"
    lasting_drop: "**{since}起持续偏低。**"
    lasting_rise: "**{since}起持续改善。**"
    decline: "**约从{since}起缓慢下滑。**"
  figures:
    now: "{subject}为{after}，平时为{before}{cost}。"
    level: "{subject}从此前的{before}变为现在的{after}{cost}。"
    early: "{subject}为{after}，此前为{before}{cost}。"
  cost:
    more_missed: ，相当于本次多漏判约{n}{measure}
    more_wrong: ，相当于本次多错约{n}{measure}
    fewer_missed: ，相当于本次少漏判约{n}{measure}
    fewer_wrong: ，相当于本次少错约{n}{measure}
  cause:
    model: 类别构成几乎解释不了这一变化。
    harder: 这几乎全是类别构成所致：难判类别的{items}变多了。
    easier: 这几乎全是类别构成所致：易判类别的{items}变多了。
    both_harder: 按平时的类别构成折算，降幅为{model}；其余{mix}是因为难判的类别变多了。
    both_easier: 按平时的类别构成折算，升幅为{model}；其余{mix}是因为易判的类别变多了。
  restated: 按平时的类别构成折算，{subject}
  find_out: "**查明{since}前后{name}发生了什么变化：**是模型、输入数据，还是标注方式。"
  not_ready: 表现正常的记录只有寥寥几{periods}，还看不出平时的水平。正常范围最早于{ready}可用。
  pending: "**标注尚未到齐：**已标注的{items}占{share}，平时为{usual}。到齐之前，不用正常范围衡量这一{period}。"
  fewer: "**{items}比平时少得多：**本次{after}{measure}，平时约{before}{measure}。请检查数据是否到齐。"
  more: "**{items}比平时多得多：**本次{after}{measure}，平时约{before}{measure}。请检查是否重复计数。"
  early_volume: 本次有{after}{measure}{items}，此前约{before}{measure}。
  mix: "**类别构成异常。**"
  mix_support: "{name}占全部{items}的{after}，此前为{before}。"
  mix_predicted: 判为{name}的占全部{items}的{after}，此前为{before}。
  reference: 正常范围依据{first}至{last}间表现正常的{n}{periods}得出，既考虑了随机误差，也考虑了每一{period}之间本来就有的起伏。
  none_low: "{since}以来，准确率从未低于正常范围。"
  some_low: "{since}以来的{total}{periods}中，有{n}{periods}的准确率低于正常范围，最近一次是{latest}。"
  failed: {one: "有{n}{period}未通过门禁。", other: "有{n}{periods}未通过门禁。"}
  model: "{date}起改用模型{model}。"
  shifts: 记录中的持续变化
  shift:
    down: "**{since}：**{subject}从{before}降至{after}。"
    up: "**{since}：**{subject}从{before}升至{after}。"
    slow_down: "**约从{since}起：**{subject}从{before}缓慢降至{after}。"
    slow_up: "**约从{since}起：**{subject}从{before}缓慢升至{after}。"
  every_period: 每一{period}的数据
  chart: 每一{period}的准确率
  usual: 正常范围
  mark:
    low: 异常偏低
    high: 异常偏高
    pending: 标注未到齐
    failed: 未通过门禁
    shift: 持续变化的起点
  accepted: 已认可
  tip: "{date}：共{n}{measure}{items}，准确率{accuracy}。"
  tip_usual: 正常范围：{range}。
  class_charts: 下图是各类别最近{n}{periods}的走势，色带是真实值很可能所在的范围。
  some_classes: 图中只画出有变化或表现最差的类别。
  line_precision: 判得准（精确率）
  line_recall: 找得全（召回率）
  alt: 折线图：{title}在{n}{periods}中的走势。
  finding:
    fewer: "**请检查数据是否到齐。**本次有{after}{measure}{items}，此前约{before}{measure}。"
    more: "**请检查是否重复计数。**本次有{after}{measure}{items}，此前约{before}{measure}。"
    mix: "**查明类别构成为何变了。**"
    decline: "**查明准确率为何缓慢下滑。**下滑约始于{since}。"
    decline_in_class: "**查明{name}的表现为何缓慢下滑。**下滑约始于{since}。"

column:
  start: 日期
  labelled: 已标注
  usual_low: 正常范围下限
  usual_high: 正常范围上限

workbook:
  timeline: 时间线

check:
  history_pass: 历史记录中有可供参照的评估。
  history_fail: 配置了 `history.required`，但历史记录中没有任何已通过或已认可的评估。若记录丢失，请先恢复；若这是首次评估，请认可本次结果。
  floor_pending: "{subject}低于下限，但标注尚未到齐，暂不计为未通过。"
  drops_unchecked: 未检查是否下降。

changes:
  baseline_usual: 正常范围
  against_usual: 本次的{n}{measure}{items}与正常范围所依据的{before}{measure}相比较。双方都按平时的类别构成折算，因此这里的数字可能与别处不同。

warning:
  empty_history: 历史记录文件{file}存在但内容为空，可能是复制时中断了，因此本次没有可参照的评估。若本应有记录，请恢复该文件后重新生成。
