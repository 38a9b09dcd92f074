answer:
  all:
    every: {one: "**模型的判定可以直接采信。**", other: "**全部{n}个类别**的判定都可以直接采信。"}
    some:
      named: "{total}个类别中，**有{n}个类别的判定可以直接采信**：{names}。"
      counted: "{total}个类别中，**有{n}个类别的判定可以直接采信**。"
    none: "**不论哪个类别，模型的判定都不可直接采信。**"
    unknown: "**证据太少，还无法判断模型能用来做什么。**"
    likely:
      named: "{total}个类别中，**有{n}个类别的判定暂定可以采信**：{names}。"
      counted: "{total}个类别中，**有{n}个类别的判定暂定可以采信**。"
  rest:
    every: 其他{n}个类别的判定都可以直接采信。
    some:
      named: 其他类别中，{names}的判定可以直接采信。
      counted: 其他{total}个类别中，有{n}个的判定可以直接采信。
    none: 其他类别的判定都不可直接采信。
    unknown: 其他类别证据太少，还无法下结论。
    likely:
      named: 其他类别中，{names}的判定暂定可以采信。
      counted: 其他{total}个类别中，有{n}个的判定暂定可以采信。
  also:
    named: "{names}暂定也可采信。"
    counted: 另有{n}个类别暂定可以采信。
  below_chance:
    named: 模型对{names}的判定还不如随机猜测。
    counted: 有{n}个类别的判定还不如随机猜测。
  incomplete:
    named: 不过{names}漏得太多，不能指望模型找全。
    counted: 不过其中{n}个类别漏得太多，不能指望模型找全。
  screen:
    named: "{names}只能用模型初筛，再由人工确认。"
    counted: 有{n}个类别只能用模型初筛，再由人工确认。
  first:
    named: 判为{names}的请优先人工复核，但模型漏得太多。
    counted: 有{n}个少见类别，模型判出的请优先人工复核，但它漏得太多。
  manual:
    named: "{names}须人工处理。"
    counted: 有{n}个类别须人工处理。
  unbelievable: "**判为{name}的结果不可信：**其中只有{right}属实。"
  never_right: "**判为{name}的结果不可信：**没有一次属实。"
  unknown:
    named: "{names}证据太少，还无法下结论。"
    counted: 有{n}个类别证据太少，还无法下结论。
  provisional: 以上结论中共有{n}个是暂定的。
  sole: "**这批{items}全是{name}，因此只能看出模型能找出多少，看不出它的判定是否可信。**"
  despite_gate: 以上只是对照目标得出的结论，不改变门禁未通过的结果，请先查明未通过的原因。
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
  best: 表现最好的是{best}。
  weakest: 表现最差的是{weakest}。
  meanings: "**采信：**模型的判定至少{precision}正确，可直接采用，无须复核。**初筛：**该类别至少{recall}能被找出，可先由模型缩小范围，再交给人工。"
  meaning_first: "**优先复核：**两项目标均未达到，但这个少见类别在模型判出的结果中，比例高出许多倍。"
  meaning_usual: "**本就占多数：**即使一律判为这一类，也能达到目标。"
  targets_raised: 配置的精确率目标更低，但多半是错的判定总要经过核对。
  apart_from_queue: "**以下数字与复核队列的不同：**它们说的是模型自身的判定。"
  always: 一律判为{name}，也有{share}是对的。
  default_both: 这两个目标只是默认值，请按业务需要自行设定。
  default_precision: 前一个目标只是默认值。
  default_recall: 后一个目标只是默认值。
  own_targets: "{names}另有单独设定的目标。"
  provisional: "**暂定：**数据增多后，结论可能改变。"
  left_out: 另有{n}行因缺少真实类别或已被后面的行取代，未计入。
