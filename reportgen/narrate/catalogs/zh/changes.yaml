gate:
  chance: 有{n}项针对单个类别的检查，降幅虽超过允许的{limit}，但检查项这么多时，随机波动常会造成这样的降幅，因此按通过处理。
  line: "{status}。{check}"
  reach: 以现有数据量，准确率下降约{overall}，或一般类别的召回率下降约{recall}，就能察觉；降幅更小则可能察觉不到。
  reach_overall: 以现有数据量，准确率下降约{overall}就能察觉，但单个类别的下降很难察觉。
  reach_none: 数据太少，即使大幅下降也可能察觉不到。

check:
  floor_pass: "{subject}为{value}，达到下限{floor}。"
  floor_fail: "{subject}为{value}，低于下限{floor}。"
  unproven: "{subject}为{value}，但实际可能低至{low}，不足以证明达到下限{floor}。"
  no_range: "{subject}为{value}，但算不出误差范围，无法证明达到下限{floor}。"
  no_drop: "{subject}没有下降。"
  drop_pass: "{subject}下降{drop}，未超过允许的{limit}。"
  drop_fail: "{subject}下降{drop}，超过允许的{limit}。"
  drop_unsure: "{subject}下降{drop}，超过允许的{limit}，但可能只是随机波动。"
  drop_chance: "{subject}下降{drop}，超过允许的{limit}，但检查项这么多时，这样的随机波动很常见。"
  new_class_counted: "{name}是基线中没有的新类别，其{count}{measure}{items}模型全部漏判。"
  new_class_fail: "{name}是基线中没有的新类别，其{items}模型全部漏判。"
  new_class_unsure: "{name}是基线中没有的新类别，其已标注的{items}模型全部漏判，但数量太少，尚不能确定。"
  not_compared: "{subject}未作比较：有些判定结果没有任何已标注的{items}可供核对。"
  no_items: "{subject}未检查：本次没有这类{items}。"
  undefined_pass: "{subject}在基线中没有数值，谈不上下降。"
  undefined_unsure: "{subject}本次无法计算，因此未作比较。"
  undefined_fail: "{subject}本次无法计算，按未达下限处理。"
  no_baseline: 此前没有通过门禁的评估可供比较，因此未检查是否下降。

changes:
  baseline: 基线
  baseline_model: 模型{model}
  baseline_run: "{date}的评估"
  whole: 整体表现
  answered: 给出判定的比例
  other_measures: 其他指标
  heading:
    unclear: 与{baseline}相比未见明确变化
    unknown: 本次结果无法与{baseline}作整体比较
    better_in_part: 与{baseline}相比，{better}变好
    new_class: 新类别{names}被模型全部漏判
    same: 与{baseline}相比没有实质变化
    worse: 与{baseline}相比，{worse}变差
    better: 与{baseline}相比，{better}变好
    mixed: 与{baseline}相比，{worse}变差，{better}变好
  new_class: "**新类别{names}全部被模型漏掉。**"
  gate_passed: 已通过质量门禁
  gate_failed: 未通过质量门禁
  checks: 门禁的各项检查
  traded: 有{fixed}{measure}{items}原先没判对，现在判对了；有{broken}{measure}原先判对，现在没判对。
  paired: 两个模型判定的是同样的{n}{measure}{items}。
  unpaired: 本次的{n}{measure}{items}无法与{baseline}的{before}{measure}逐一对应，只能比较比率，因此较难察觉小的变化。
  unknown: 有些判定结果没有任何已标注的{items}，依赖它们的指标因此无法得知。请为每种判定结果都标注一些{items}。
  guarded: 配置中特别指定了{names}，对其检验更为灵敏。
  mark_worse: "{points} 变差"
  mark_better: "{points} 变好"
  unchanged: 相同
  ranges: 变化下方是很可能的范围。只有难以用随机波动解释的，才标为“变好”或“变差”。
  verdicts: "{names}的结论变了；比率接近目标时，仅随机波动就可能改变结论。"
  items_only_here: 有{n}{measure}{items}不在基线中，未参与这项比较，其他部分照常计入。
  items_only_in_baseline: 有{n}{measure}{items}只出现在基线中，未计入。
  ids: 编号如：{ids}。
  paired_only_here: 只有本模型判出过{names}。
  paired_only_in_baseline: 只有基线判出过{names}。
  stored_only_here: 基线中没有{names}的数据。
  stored_only_in_baseline: 基线中有{names}的数据，本次没有。
  checks_passed: 共{total}项检查，通过{passed}项。
