review:
  per: {day: 每天, week: 每周, month: 每月}
  unlabelled:
    queue: 队列中有一部分没有标注，或标注与否跟分数有关，已标注的{items}代表不了整个队列。请标注整个队列，或从中随机抽样标注。
    rest: 队列之外有一部分没有标注，或标注与否跟分数有关，无法推算漏掉多少。请从其余{items}中随机抽样标注。
  heading:
    finds: 复核队列可查出全部{name}的{recall}，随机复核为{random}
    no_better: 还看不出复核队列优于随机复核
    plain: 复核队列
  order:
    score: "{name}分数越高的{items}，越先由人工复核。"
    amount: "{name}分数与金额的乘积越大的{items}，越先由人工复核。"
    flagged: 凡是被模型判为{name}的{items}，都由人工复核。
  span:
    all: 合计
    day: "{n}天内"
    week: "{n}周内"
    month: "{n}个月内"
  checked: "{span}复核{reviewed}{measure}，全部{items}共{total}{measure}。"
  found: 实为{name}的有{support}{measure}，查出{found}{measure}。
  worth: 涉及金额共{amount}，查出{found}。
  assumes: 这里假定复核总能得出真实类别，且当期没有轮到的不再补查。
  estimated: 部分{items}没有真实类别，查出的数量是按队列内外已标注的部分分别推算的。
  no_score: 有{n}{measure}{items}没有分数，排在最后。
  no_amount: 有{n}{measure}{items}的金额为空或为负数，按零计算。
  size: {half: 减半, now: 现状, twice: 加倍}
  column:
    queue: 复核量
    checked: "{per}复核"
    found: "{per}查出"
    precision: 命中率
    recall: 占全部{name}
    money: 占涉及金额
    random: 随机复核可查出
  total: {capacity: "{per}复核量", checked: 合计复核, found: 合计查出, money: 合计查出金额}
  chart:
    title: 复核量减半或加倍，能查出多少
    alt: 折线图：按模型排序复核与随机复核时，查出{name}的比例随复核量的变化。
    caption: 线越平，多复核一{measure}的收益越小。色带是查出{name}的真实比例很可能所在的范围。
    axis: "{per}复核的{items}数"
    found: 查出的比例
    class: 实为{name}的{items}
    money: 涉及金额
    random: 随机复核
  finding_more: "**可考虑把复核量加倍。**{per}复核{checks}{measure}{items}，查出{name}的比例可从{now}提高到{recall}。"
  finding_enough: "**不必增加复核量。**即使加倍，查出{name}的比例也只是{recall}，现为{now}。"
