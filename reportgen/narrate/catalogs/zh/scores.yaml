thresholds:
  heading:
    one: 设置置信度阈值后，{name}的判定即可采信
    other: 设置置信度阈值后，可采信的类别能增加{n}个
  heading_none: 未找到能让薄弱类别变得可信的置信度阈值
  heading_ruinous: 要靠阈值让{name}的判定达标，就得放弃其中大部分
  in_use: 当前阈值为{at}：分数不低于它，模型即判为{name}。
  implied: 模型的判定相当于阈值为{at}：分数不低于它，即判为{name}。
  ruinous: "**{name}：**不建议设置。置信度不低于{at}才能达标，此时精确率为{right}%（现为{right_now}%），召回率却只剩{found}%（现为{found_now}%）。"
  gives_up: "**阈值达到{at}后，现在能找出的{names}大部分都会被放弃。**"
  heading_overall: 把没把握的{items}交给人工，可以减少错判
  lead: 置信度低于阈值时，模型不作判定，改由人工处理。下列阈值是计入误差后仍判得够准的最低值，请再用新数据验证。
  hopeless: 对于{names}，找不到能确保达标的阈值，需要更好的模型或更多数据。
  overall_lead: 如果所有类别共用{at}这一个阈值，模型能判定{coverage}的{items}，其中{right}判对（现为{now}）。
  as_now: 现状
  finding: "**判为{name}但把握不大的，请交人工核对。**其余的有{right}%属实，能找出的比例从{found_now}%变为{found}%。"
  counts: "{correct}/{predicted}"
  column:
    right_now: 现在属实
    right_then: 届时属实
    found_now: 现在找出
    found_then: 届时找出
    counts: 届时判对/判出
  how: 如需启用这些阈值，请在配置中加入：
  how_in_html: 启用这些阈值所需的配置，见HTML报告的这一节。

scores:
  heading:
    ranking: 模型的分数能否把{items}区分开
    honest: 没有迹象表明置信度会误导人
    over: 模型过于自信
    under: 模型比它自己估计的更准
    mixed: 模型的置信度有时偏高，有时偏低
    unclear: 置信度是否可信，目前还看不准
    "off": 模型的分数不能当作概率
    sorting: 模型的分数区分{items}的能力胜过随机猜测
    unsorted: 还看不出模型的分数胜过随机猜测
  claim: 模型自称有约{claimed}的把握时，每100{measure}判对{right}{measure}{range}。
  claim_class: 模型认为有约{claimed}的可能是{name}的{items}，每100{measure}中有{right}{measure}确实是{range}。
  finding: "**不要把置信度当作判对的概率。**模型自称有约{claimed}的把握时，每100{measure}判对{right}{measure}。"
  ranks: 任取一{measure}属于某类别的{items}和一{measure}不属于的，平均每100次有{times}次{range}，模型给前者的分数更高，这就是AUC。
  ranks_class: 任取一{measure}实为{name}的{items}和一{measure}不是的，每100次有{times}次{range}，模型给前者的分数更高，这就是AUC。
  reversed: "**分数的方向反了：**随机猜测也能有50次。"
  threshold: 当前阈值{at}
  as_used: 当前的判定
  top_k: 真实类别排进分数前几名的比例：{tops}。
  top: 前{k}名{share}
  some: 图中只画出最重要或区分得最差的{n}个类别。
  areas: 数值是各类别曲线下的面积，1为满分。最差的排在最前。
  axis_found: 找出（召回率）
  axis_right: 属实（精确率）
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
