warning:
  case_merged: "{spellings}只有大小写不同，已合并为一个类别。如需区分，请在`classes`中分别列出。"
  null_like_prediction: “{label}”出现在预测中，却从不是真实类别，因此按错判计。如果它表示未判定，请把它列入`abstain`。
  case_merged_more: 另有{n}个类别的大小写不统一，已各自合并。
  abstain_in_truth: “{label}”已列入`abstain`，但它也是真实类别，模型永远无法判对这些{items}。
  only_in_sheet: 抽查表中出现了“{label}”，但模型从未判出过这一类。如果是笔误，请更正抽查表。
  class_absent: 配置中有“{label}”，但数据中没有实为或被判为“{label}”的{items}。
  empty_files: 有{n}个输入文件没有数据。
  identical_files: 有{n}个预测文件与其他文件完全相同，其中的行也已计入。如果是误放的，请删除。
  other_truth: 有{n}{measure}{items}在基线文件中的真实类别与本次不同。两个模型都按本次的真实类别评估。
  no_confidence: 有{n}个预测缺少置信度，无法与`min_confidence`比较，按未判定计。
  no_score_column: “{label}”没有分数列，因此按分数永远判不出这一类。
  no_draw_record: 抽查表旁没有抽样记录（.draw.json）。只有表中各行确实是从这批预测的每种判定中随机抽取的，估计才成立。
  missing_font: 本机没有字体包含字符{characters}，PDF中会显示为方框。请安装{font}后重新生成。
  similar_labels: "{spellings}看起来很像，但已按不同类别统计。如果是同一类别，请在`classes`中列出，并把其他写法写入`aliases`。"
  similar_values: “{column}”列中的{spellings}看起来很像，但已按不同分组统计。如果是同一分组，请统一写法。
  null_like_truth: “{label}”被当作真实类别，且从未被判出过。如果它表示真实类别缺失，请清空这些单元格。
  matrix_rows: "矩阵的表头是“{text}”，配置却是`rows: {rows}`。如果行列弄反了，精确率和召回率就会互换。"
  no_effect: "在当前的配置和文件下，`{key}`不起作用，去掉它各项数字也不会变。请删除，或查阅docs/config.md了解它何时生效。"
