mistakes:
  heading: 最常见的错误是把{actual}判成{predicted}
  heading_only: 唯一见到的错误是把{actual}判成{predicted}
  heading_mutual: 最常见的错误是{actual}与{predicted}相互混淆
  heading_even: 错判分散在{n}种混淆中，没有哪一种明显最多
  none: 本次测试中模型没有判错过
  none_seen: 抽查未发现错判
  false_alarms: "**误报：**实为{other}的{support}{measure}{items}中，有{count}{measure}被判为{name}（{share}）。"
  misses: "**漏报：**实为{name}的{support}{measure}{items}中，有{count}{measure}被判为{other}（{share}）。"
  unanswered: "**未判定：**另有{count}{measure}实为{name}的{items}因未判定而漏掉。"
  rest: 另有{n}种较少见的误判。
  extracted: 归入各类别的常见输出
  read_as: 归入的类别
  unlisted_note: 这些输出按未判定计。
  finding: "**查明{actual}为何被判成{predicted}。**这样的{items}有{count}{measure}，占全部错判的{share}。"
  finding_mutual: "**着重区分{actual}和{predicted}。**两者相互混淆，占全部错判的{share}。"
  finding_silent: "**查明{name}为何有{share}未判定。**这一类漏掉的{missed}{measure}中，未判定的有{count}{measure}。"
  finding_only_silent: "**查明{name}为何有{share}未判定。**这一类的遗漏全在于此。"
  finding_unlisted:
    one: "**让模型只用给定的类别作答。**有{n}个输出不属于任何类别，内容是{answer}。"
    other: "**让模型只用给定的类别作答。**有{n}个输出不属于任何类别，最常见的是{answer}。"
  finding_unlisted_even: "**让模型只用给定的类别作答。**有{n}个输出不属于任何类别，例如{answer}。"
  finding_commonest: "**不要只看{accuracy}的准确率。**一律判为{name}，准确率也有{commonest}。"
  finding_commonest_here: "**不要只看{accuracy}的准确率。**在这批{items}上一律判为{name}，准确率也有{commonest}。"
  how_extracted: 类别是靠匹配词语从输出中读出的，可能忽略“不”之类的否定。HTML报告列出了常见的输出，如有误读，请把它加入正确类别的“aliases”。
  how_unlisted: 不属于任何类别的输出中，如有某个类别的另一种写法，请把它加入该类别的“aliases”。
  heading_two: 错判只有两种，看不出哪种更多
  heading_few: "{share}的错判出自{n}种混淆，例如把{actual}判成{predicted}"

heatmap:
  row_title: 真实类别
  column_title: 模型的判定
  rows:
    title: 每一类被判成了什么
    caption: 这是混淆矩阵，请横着看：颜色越深，在该类别中的占比越大。
    alt: 热力图：{n}个真实类别与模型判定的对照，按在各真实类别中的占比着色。
  columns:
    title: 每种判定实际是什么
    caption: 请竖着看：每格是在该判定中的占比。
    alt: 热力图：{n}个真实类别与模型判定的对照，按在各判定中的占比着色。
  change:
    title: 判定发生了哪些变化
    caption: 每格是它在该行中的占比较基线变化了几个百分点。小的变化多半是随机波动。
    alt: 热力图：{n}个真实类别的判定较基线的变化。
  legend_answers: {right: 判对, wrong: 判错, silent: 未判定}
  legend_change: {right: 变好, wrong: 变差, silent: 未判定的增减}
  grouped: 共{total}个类别，图中只显示最易混淆的{n}个；同一方框内的类别容易相互混淆。
  some: 共{total}个类别，图中只显示{n}个。
  unchecked: "{names}所在的列为空，是因为没有抽查，并不表示数量为零。"
  tip_row: 实为{actual}，结果为{predicted}：{count}{measure}，占该行的{share}
  tip_column: 实为{actual}，结果为{predicted}：{count}{measure}，占该列的{share}
  tip_change: 实为{actual}，结果为{predicted}：{points}个百分点

examples:
  heading_confident: 模型最有把握的错判，可能是真实类别记错了
  heading_plain: 这些错判，要么是模型判错了，要么是真实类别记错了
  lead_confident: 请先人工核对这些实例。模型如此有把握却被算作判错，往往是记录的真实类别有误。
  lead_plain: 以下是最常见误判的实例，请逐条核对。
