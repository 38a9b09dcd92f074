caution:
  looks_counted: "**请先检查输入：**每一行似乎代表多{measure}{items}。"
  codings_differ: "**请先检查输入：**真实类别和模型判定似乎用了不同的编码。"
  looks_swapped: "**请先检查输入：**标签似乎弄反了。"
  extract_would_read: "**请先检查输入：**有些输出提到了类别，却没有被读出。"
  null_like_truth: "**请先检查输入：**有一个类别似乎表示真实类别缺失。"
  looks_multi_label: "**请先检查输入：**有些{items}似乎带有多个标签，而每种组合都被当成了一个类别。"
  scores_reversed: "**请先检查输入：**分数与判定相互矛盾。"
  repeated_ids: "**请先检查输入：**有些{items}似乎被重复统计了。"
  matrix_rows: "**请先检查输入：**矩阵的行列可能弄反了。"
  cause:
    declined: 拒答{n}{measure}
    empty: 输出为空{n}{measure}
    unlisted: 无法识别{n}{measure}
