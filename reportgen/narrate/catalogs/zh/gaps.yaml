subject:
  false_alarms: 其他{items}被误判为{name}的比例（误报率）
  flagged: 被判为{name}的比例（判出率）

column:
  slice_column: 分组依据
  lowest: 最低
  highest: 最高
  gap: 差距（百分点）
  gap_before: 原先的差距

changes:
  heading:
    better_overall: 与{baseline}相比，{better}变好，但分组之间出现了新的差距
    unclear_overall: 与{baseline}相比整体未见明确变化，但分组之间出现了新的差距

gaps:
  often:
    more: 更高
    two: 约为另一组的两倍
    three: 约为另一组的三倍
    four: 约为另一组的四倍
    five: 约为另一组的五倍
    times: 是另一组的{times}倍
  heading:
    recall: "{group}时，{name}被漏判的比例{often}"
    false_alarms: "{group}时，误判为{name}的比例{often}"
    precision: "{group}时，{name}判定的出错率{often}"
    flagged: "{group}时，判为{name}的比例{often}"
    accuracy: "{group}时，没判对的比例{often}"
  figures:
    recall: 该组只找出了{here}，而{other}时找出了{there}。
    false_alarms: 该组不属于{name}的{items}中有{here}被误判，而{other}时只有{there}。
    precision: 该组的这类判定有{here}正确，而{other}时有{there}。
    flagged: 该组有{here}的{items}得到这一判定，而{other}时为{there}。
    accuracy: 该组判对了{here}，而{other}时判对了{there}。
  before: 在{baseline}中，两组分别为{here}和{there}。
  before_none: "{baseline}没有这样的差距，两组分别为{here}和{there}。"
  follows_share: 这可能只是因为{name}在各组中的实际占比不同。
  shares: 两组的实际占比分别为{here}和{there}。
  news: "**{columns}不同的{items}，受到的对待并不相同。**"
  news_new: "**{columns}不同的{items}，受到的对待并不相同，**其中有{baseline}所没有的差距。"
  compared: 已比较各分组的准确率，以及{names}的漏判、误报、精确率和判出率。
  compared_accuracy: 这里只比较了准确率，它可能掩盖某个类别在漏判或误报上的差距。
  measure:
    recall: 漏判率
    false_alarms: 误报率
    precision: 精确率
    flagged: 判出率
    accuracy: 准确率
  bound: "{measure}相差{size}"
  missable: 未发现差距之处，仍可能有差距未被察觉，至多为{bounds}。
  unbounded: "{items}太少，即使{measures}差距很大也无法排除。"
  too_small: 以上不包括{items}太少、无法判断的分组。
  table: 分组之间的差距
  mark: 差距明确
  table_note: 差距下方是很可能的范围，未标注的可能只是随机波动。精确率、准确率和判出率的差距可能只是因为类别在各组中的实际占比不同。
  check:
    over: "{subject}：{group}时为{here}，{other}时为{there}，相差{size}，超过允许的{limit}。"
    noise: "{subject}：按{column}分组后最多相差{size}，超过允许的{limit}，但可能只是随机波动。"
    within: "{subject}：按{column}分组后最多相差{size}，未超过允许的{limit}；实际差距至多可能为{most}。"
    too_few: "{subject}：按{column}分组后的差距未超过允许的{limit}，但{items}太少，实际可能相差{most}。"
    unknown: "{subject}：无法判断差距，因为按{column}分组后，{items}足以算出这项指标的分组不到两个。"
  headline: "**{heading}。**"
  how: 如需比较各分组在某个类别上的漏判和误报，请用“positive”指定该类别。
  method: 差距取相差最大的两组；若有随机波动难以解释的差距，则取其中最大的，判断时已考虑比较的次数。
  finding:
    recall: "**请排查{group}的{items}。**该组的{name}只找出了{here}，而{other}时找出了{there}。"
    false_alarms: "**请排查{group}的{items}。**该组误判为{name}的比例为{here}，而{other}时为{there}。"
    precision: "**{group}时，请预期判为{name}的错得更多。**该组有{here}属实，另一组为{there}，这可能只是因为实际占比不同。"
    flagged: "**{group}时，请预期判为{name}的更多。**该组占{here}，另一组占{there}，这可能只是因为实际占比不同。"
    accuracy: "**请排查{group}的{items}。**该组判对了{here}，而{other}时判对了{there}。"
