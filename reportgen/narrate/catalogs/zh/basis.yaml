summary:
  basis:
    spot_check: 以上是根据抽查的{n}{measure}，对全部{total}{measure}{items}所作的估计。
    weights: 比率已按抽样权重加权，数量未加权。
    uneven_labels: "以上是**对全部{total}{measure}{items}的估计**，依据其中已知真实类别的{n}{measure}：每种判定中已标注的{items}代表该判定的其余部分。"
  groups: "{n}{measure}{items}分属{groups}个群组，约相当于{effective}{measure}相互独立的{items}，因为同一群组内的彼此相似。范围已考虑这一点。"

heatmap:
  basis:
    uneven_labels: 带“≈”的数字是对全部{items}的估计，括号内是已知真实类别的数量。
    spot_check: 带≈的数字是对全部{items}的估计，括号内是实际抽查到的数量。
    weights: 颜色深浅已加权，数量未加权。

method:
  independent: 各{items}被视为相互独立。如果许多{items}来自同一客户或来源，实际范围会更宽：请在配置中把该列设为“group”。
  grouped: 同一群组的{items}可能彼此相似，因此范围和检验都以群组为单位（Korn–Graubard 方法）。各群组之间被视为相互独立。
  undecided: 对于核对者无法判断的{items}，无论其真实类别为何，各类别及总体比率的范围都已将其涵盖。
  basis:
    uneven_labels: 有些判定被标注的比例高于其他判定，因此每种判定都按其总数放大。这假定同一判定中已标注的{items}与其余的相似；如果审核者专挑可疑的标注，这些数字就不可靠。“很可能”指{level}置信区间；其构造由 reportgen 自行设计，并经模拟检验。
    labels: “很可能”指{level}置信区间：单个比率用Wilson区间，F1值和各平均值用基于Clopper–Pearson方法的区间。
    weights: “很可能”指{level}置信区间：单个比率用Wilson区间，F1值和各平均值用基于Clopper–Pearson方法的区间。有抽样权重时，区间按Kish有效样本量计算。
    spot_check: 每种判定分别抽样，再按各自的总数推算。“很可能”指{level}置信区间，其算法为reportgen自行设计，经过模拟检验，但没有公开发表的证明。

warning:
  uneven_labels: "有些判定被标注的比例远高于其他判定（{most_items}{measure}中有{most_labelled}{measure}，而{least_items}{measure}中只有{least_labelled}{measure}），因此各项数字是对全部{items}的估计。设置 `unlabelled: estimate` 可确认这种做法，设为 `leave_out` 则只评估已标注的部分。"
  unlabelled_answers: 判定为{labels}的{items}都没有已知的真实类别（共{n}{measure}），因此准确率和各类别的召回率均未知。请从中随机抽取一些加以标注。
  unlabelled_silence: 未判定的{items}都没有已知的真实类别（共{n}{measure}），因此各类别的召回率均未知。请从中随机抽取一些加以标注。
  default_hides_misses: "真实类别文件中没有任何被判定为“{label}”的{items}，因此 `truth.default` 把它们全部算作正确，漏判根本无从发现。召回率未得到证实。请从中随机抽取一些加以标注，并用 `unlabelled: estimate` 取代 `default`。"
  no_group: 有{n}行在 `group` 列中没有值，每行都被当作单独的群组。
  no_time: 有{n}行缺少时间，未计入。
  undated: 有{n}行缺少时间，已计入各项数字，但不在时间线中。
