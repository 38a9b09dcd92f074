audit:
  heading: 从{total}{measure}{items}中抽查了{n}{measure}
  told: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}：{parts}。
  told_clean:
    one: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}，判定属实。
    other: 判为{name}的{size}{measure}{items}中抽查了{n}{measure}，全部属实。
  told_silent: 未判定的{size}{measure}{items}中抽查了{n}{measure}。
  told_unchecked: 判为{name}的{size}{measure}{items}一{measure}也没有抽查，与之相关的数字都无从得知。
  blanks: 未填写和填“无法判断”的行未计入。如果这些正是难判的情形，模型的表现就被高估了。
  estimates: 带≈的数字是根据抽查估计的，下方是很可能的范围。
  next_none: 继续抽查也不太可能改变任何结论。
  rare: "{names}漏掉了多少，目前只能粗略估计。少见类别的遗漏混在其他判定里，只有大量抽查那些判定才能发现。"
  how: 抽取下一轮抽查：
  finding_unchecked: "**请抽查结果为{names}的{items}。**这{n}{measure}完全没有抽查过，漏掉多少无从得知。"
  finding_unchecked_silent: "**请抽查未判定的{items}。**在此之前，各类别漏掉多少无从得知。"
  finding_size: "**{name}请按约{actual}{measure}估算，而不是模型判出的{claimed}{measure}。**实际数量很可能为{low}至{high}{measure}。"
  finding_size_known: "**{name}请按{actual}{measure}计，而不是模型判出的{claimed}{measure}。**核对结果是确定的。"
  next_settles: "**再抽查{n}{measure}{items}。**{names}的结论多半就能确定。"
  next_narrows: "**再抽查{n}{measure}{items}。**这样能缩小误差范围，但未必足以确定结论。"
  part:
    right: "{n}{measure}属实"
    class: "{n}{measure}实为{name}"
    rest: "{n}{measure}属于其他类别"
    then: "{first}，{then}"
  heading_more: "{name}的实际数量比模型判出的多"
  heading_fewer: "{name}的实际数量比模型判出的少"
