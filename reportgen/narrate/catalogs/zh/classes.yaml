action:
  both: "**判为{name}的可以直接采信，也可以用模型初筛这一类。**"
  label: "**判为{name}的可以直接采信，但不能指望模型找全。**"
  screen: "**可先用模型筛出疑似{name}的{items}，再由人工确认。**"
  manual: "**{name}须人工处理：**模型错得多，漏得也多。"
  unknown: "**{name}暂时不要依赖模型：**证据太少，好坏都还说不准。"
  first: "**判为{name}的请优先人工复核，但不能指望模型找全。**它们只占全部{items}的{flagged}，却包含了全部{name}的{recall}{range}。"
  queued: "**{name}请借助复核队列来查。**队列可查出其中的{recall}，随机复核同样多则为{random}。"
  usual: "**{items}中本来就有{share}是{name}，这一类判得准说明不了什么。**其余的{items}也有{slipped}被判为这一类。"
  never_occurs: "**{name}无从评价：**这批{items}中没有真正属于这一类的。"
  never_seen: "**{name}暂时无从评价：**抽查的{items}中没有真正属于这一类的。"
  never_predicted: "**{name}须人工处理：**模型从未判出过这一类。"
  no_better_than_chance: "**{name}须人工处理：**实际属于这一类的，并不比其他的更容易被判为这一类，或者只是略微容易，连用于初筛也意义不大。"
  below_chance: "**{name}须人工处理：**实际不是这一类的反而更容易被判为这一类，还不如随机猜测。"
  always_wrong: "**{name}须人工处理：**模型判为这一类的全都错了，还不如随机猜测。"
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
  recall: 每{base}{measure}实为{name}的{items}，能找出{right}{measure}{range}。
  recall_counted: 实为{name}的有{n}{measure}，找出了{right}{measure}，占{percent}{range}。
  recall_unchecked: 漏掉多少，要等每种判定都抽查过才能得知。
  missed_silent: 其余{unanswered}{measure}未判定。
  missed_wrong_one: 其余{misjudged}{measure}被误判为{taken}。
  missed_wrong_several: 其余{misjudged}{measure}被误判，最常被判为{taken}。
  missed_both_one: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判为{taken}。
  missed_both_several: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判，最常被判为{taken}。
  missed_wrong_scattered: 其余{misjudged}{measure}被误判为{taken}等多个类别。
  missed_both_scattered: 其余的，{unanswered}{measure}未判定，{misjudged}{measure}被误判为{taken}等多个类别。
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
  provisional_items: 此结论是暂定的，再有约{n}{measure}实为{name}的{items}，多半就能确定。
  provisional_checks: 此结论是暂定的，再抽查约{n}{measure}，多半就能确定。
  unknown_items: 再有约{n}{measure}实为{name}的{items}，多半就能得出确定的结论。
  unknown_checks: 再抽查约{n}{measure}，多半就能得出确定的结论。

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
