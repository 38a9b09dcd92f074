traffic:
  last_labelled: 最近一次有标注的数据是{date}的。
  last_failed: "**最近一次有标注的数据（{date}）未通过门禁，**本报告不能说明问题已经解决。"
  all_within: "{checked}均在正常范围内。"
  more: 另有{n}项指标异常。
  checked:
    items: "{items}数量"
    no_answer: 未判定的比例
    confidence: 模型的置信度
    answer: 判定的构成
  kind: {items: 数量, no_answer: 未判定, confidence: 置信度, answer: 判定构成}
  subject:
    items: "{items}数量"
    no_answer: 未判定
    confidence: 平均置信度
    answer: 判定为{name}
  standing: {high: 异常偏高, low: 异常偏低, usual: 正常, unknown: 没有正常范围}
  count: 数量
  usually: 平时
  unusual_in: 异常之处
  figures: 模型的判定情况
  figures_of:
    day: "{date}的判定情况"
    week: "{date}起一周的判定情况"
    month: "{date}起一个月的判定情况"
  some_answers: 共{total}种判定，这里只列出{n}种：异常的在前，其次是最常见的。全部数据见工作簿和 metrics.json。
  partial: 这一{period}的数据可能还不完整，因此不用正常范围衡量{items}数量。
  step:
    volume: "**检查写入预测结果的任务：**数据是否全部到齐，有没有重复。"
    answers: "**查明是{items}变了，还是模型变了。**模型是否变差，只有标注才能说明。"
    labels: "**要得到结论，请提供标注。**如果标注来得晚，可评估较早的日期。"
    spot_check: "**也可以随机抽取几百{measure}{items}，由人工核对。**"
    wait: "**要得到结论，请在标注到齐后重新生成本报告。**"
  over_time: 每一{period}的流量
  answers: 模型的各种判定
  reference: 正常范围依据{first}至{last}间的{n}{periods}得出，既考虑了随机误差，也考虑了每一{period}之间本来就有的起伏。
  recap: "{since}以来的{total}{periods}中，有{n}{periods}流量异常。"
  never: "{since}以来的{total}{periods}，流量都正常。"
  chart: "{subject}：每一{period}的走势"
  mark: 异常
  tip: "{date}：{value}。"
  method: 每项指标的正常范围依据此前最多28期得出；周末与工作日不同时分别计算。范围留有足够余地：所有指标合在一起，每100期中至多约有1期会纯因偶然而被判为异常。各{items}被视为相互独立。本报告从不根据置信度估计准确率：{items}发生变化时，这类估计可能严重偏高。
  not_judged: 没有标注，因此没有评估模型。
  not_checked: "{subject}：没有标注，未检查。"
  byline: 无标注

rows:
  unlabelled: 无标注：只计数，不评估

workbook:
  traffic: 流量
  periods: 各期

warning:
  labelled_run_kept: 历史记录中已有该日期带标注的运行。那次运行予以保留，本次不作记录。
