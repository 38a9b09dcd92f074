slices:
  heading_weak: "{group}时，模型表现较差"
  heading_differs: 有些结论并非在每个分组都成立
  heading_even: 没有哪个分组明显较差
  group: "{column}为“{value}”"
  group_empty: "{column}为空"
  group_band: "{column}为“{band}”"
  band: {below: "低于{high}", between: "{low}至不足{high}", above: "{low}及以上"}
  pair: "{column}：{value}"
  empty: （空）
  mark: 薄弱
  weak: "**请排查{group}的{items}。**这{n}{measure}只判对了{here}，其余的判对了{elsewhere}。"
  bars: 竖线是所有分组合计的准确率。
  finding_differs: "**{group}时，{name}请按“{verdict}”对待。**整体结论在这一组不成立。"
  method: 只有差距难以用随机波动解释时，才把分组标为薄弱，判断时已考虑所比较的分组数。
