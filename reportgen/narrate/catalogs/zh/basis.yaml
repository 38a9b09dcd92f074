summary:
  basis:
    spot_check: 以上是根据抽查的{n}{measure}，对全部{total}{measure}{items}所作的估计。
    weights: 比率已按抽样权重加权，数量未加权。

heatmap:
  basis:
    spot_check: 带≈的数字是对全部{items}的估计，括号内是实际抽查到的数量。
    weights: 颜色深浅已加权，数量未加权。

method:
  basis:
    labels: “很可能”指{level}置信区间：单个比率用Wilson区间，F1值和各平均值用基于Clopper–Pearson方法的区间。
    weights: “很可能”指{level}置信区间：单个比率用Wilson区间，F1值和各平均值用基于Clopper–Pearson方法的区间。有抽样权重时，区间按Kish有效样本量计算。
    spot_check: 每种判定分别抽样，再按各自的总数推算。“很可能”指{level}置信区间，其算法为reportgen自行设计，经过模拟检验，但没有公开发表的证明。
