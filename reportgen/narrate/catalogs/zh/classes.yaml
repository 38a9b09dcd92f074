card:
  precision: 每{base}{measure}被判为{name}的{items}，约{n}{measure}属实{range}。
  precision_all: 被判为{name}的{items}未见错判，属实的比例为100%{range}。
  precision_all_seen: 没有发现误判为{name}的情况。
  precision_none: 每{base}{measure}被判为{name}的{items}，没有一{measure}属实{range}。
  precision_counted: 有{n}{measure}{items}被判为{name}，其中{right}{measure}属实，占{percent}{range}。
  precision_unchecked: 被判为{name}的{items}还没有抽查过。
  recall: 每{base}{measure}实为{name}的{items}，能找出{right}{measure}{range}。
  recall_counted: 实为{name}的有{n}{measure}，找出了{right}{measure}，占{percent}{range}。
  recall_unchecked: 漏掉多少，要等每种判定都抽查过才能得知。
  missed_silent: 其余{unanswered}{measure}未判定。
  evidence: 依据：判为此类{predicted}{measure}，实为此类{support}{measure}，判对{correct}{measure}。
  evidence_weighted: 依据（加权前）：判为此类{predicted}{measure}，实为此类{support}{measure}，判对{correct}{measure}。
  evidence_missed: 遗漏：未判定{unanswered}{measure}，误判{misjudged}{measure}。
  evidence_checked: 抽查：从判为此类的{items}中核对了{checked}{measure}，{correct}{measure}属实。
  own_targets: 此类另有目标：判得准{precision}，找得全{recall}。
  wrong:
    all: 其余{n}{measure}实为{names}。
    lead: 其余{n}{measure}中，实为{names}的最多。
    some: 其余{n}{measure}实为{names}等多个类别。
  missed_wrong:
    all: 其余{misjudged}{measure}被误判为{taken}。
    lead: 其余{misjudged}{measure}被误判，最常被判为{taken}。
    some: 其余{misjudged}{measure}被误判为{taken}等多个类别。
  missed_both:
    all: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判为{taken}。
    lead: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判，最常被判为{taken}。
    some: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判为{taken}等多个类别。
  workload: 每{base}{measure}{items}中约有{real}{measure}是{name}，模型会标出{flagged}{measure}交人工核对。
  sole: "**这批数据只有这一个类别，**只能看出找得全不全，看不出判得准不准。"
  usual: "**{items}中本来就有{share}是{name}。**其余的{items}也有{slipped}被判为这一类。"
  queued: "**请借助复核队列来查：**队列可查出其中的{recall}，随机复核同样多则为{random}。"
  below_chance: "**还不如随机猜测：**实际不是这一类的反而更容易被判为这一类。"
  always_wrong: "**还不如随机猜测：**模型判为这一类的全都错了。"
  reason:
    never_occurs: 这批{items}中没有真正属于这一类的，无从评价。
    never_seen: 抽查的{items}中没有真正属于这一类的，暂时无从评价。
    never_predicted: "**模型从未判出过这一类。**"
    no_better_than_chance: "**比随机猜测好不了多少：**实际属于这一类的，并不比其他的更容易被判为这一类，或者只是略微容易。"
    precision_uncertain: 判得够不够准，还不确定。
    recall_uncertain: 找得够不够全，还不确定。
  more_items: 再有约{n}{measure}实为{name}的{items}，多半就能得出确定的结论。
  may_guess: 结论之所以是暂定的，是因为还不能肯定模型在这一类上胜过随机猜测。

classes:
  heading:
    every: 逐类分析：{total}个类别全部达到两项目标
    some: 逐类分析：{total}个类别中有{n}个达到两项目标
    some_and_likely: 逐类分析：{total}个类别中有{n}个达到两项目标，另有{more}个暂定达标
    likely: 逐类分析：{total}个类别中有{n}个暂定达到两项目标
    none: 逐类分析：未见同时达到两项目标的类别
    sole: 类别详情
    usual: 逐类分析：只有最常见的类别达到两项目标
  cards_left_out: 共{total}个类别，下面介绍最需要关注的{n}个。
  chart:
    title: 各类别与两项目标的对比
    caption: 越靠右，找得越全；越靠上，判得越准。两条线是目标，点的形状表示结论。
    alt: 散点图：{n}个类别的精确率和召回率，两项目标把图分成四个结论区域。
    undefined: 有{n}个类别缺少精确率或召回率，未画出。
    neither: 两项均未达标
    own_targets: 单独设定了目标的类别，按各自的目标评价。
  finding_sole: "**请加入其他类别再测试。**这批数据只有一个类别，测不出误报。"
  finding_unknown: "**补充{name}的样本。**再有约{n}{measure}，多半就能得出确定的结论。"
  finding_few: "**用更多{items}来测试。**{names}的数量太少，还无法下结论。"
  finding_many: "**用更多{items}来测试。**每类再增加约{more}{measure}，多半能确定至少{n}个类别的结论。"
  finding_provisional: "**补充{name}的样本。**再有约{n}{measure}，暂定的结论多半就能确定。"
  targets: 目标有两项：判为某一类的，至少{precision}属实；实为某一类的，至少找出{recall}。
  targets_raised: 原定的前一项目标更低，但多半是错的判定总要经过核对。
  default:
    both: 两项都只是默认值，请按业务需要自行设定。
    precision: 前一项只是默认值。
    recall: 后一项只是默认值。
  own_targets: "{names}另有单独设定的目标。"
  apart_from_queue: 这里说的是模型自身的判定，因此数字与复核队列的不同。
  extremes: 表现最好的是{best}，最差的是{weakest}。
  best: 表现最好的是{best}。
  weakest: 表现最差的是{weakest}。
  advice:
    both: "**判定可直接采用，也可以指望它找得够全。**"
    label: "**判定可直接采用，**但不能指望它找全。"
    screen: "**先让模型缩小范围，**再由人工确认它标出的。"
    manual: "**交给人工处理。**还看不出模型好到可以使用。"
    unknown: "**暂时不要依赖模型。**证据太少，好坏都还说不准。"
    first: "**它标出的请优先人工复核。**两项目标均未达到，但远胜于随机挑选。"
    usual: "**这一类判得准说明不了什么。**即使一律判为这一类，也能达到目标。"
  provisional: “暂定”表示数据增多后结论可能改变，{names}属于这种情况。
  too_close: "{names}有一项比率与目标太接近，难以断定是否达标。"
