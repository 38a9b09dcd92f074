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
  matrix_rows: "矩阵的表头是“{text}”，配置却是`rows: {rows}`。如果行列弄反了，精确率和召回率就会互换。"
  no_effect: "在当前的配置和文件下，`{key}`不起作用，去掉它各项数字也不会变。请删除，或查阅docs/config.md了解它何时生效。"
  null_like_truth:
    key: "“{label}”被当作真实类别，且从未被判出过，这些{items}因此都算作没有判对。如果它表示真实类别缺失，请在`files`旁加上`{mend}`。"
    cells: “{label}”被当作真实类别，且从未被判出过。如果它表示真实类别缺失，请把它从文件中去掉。
  true_is_one: 一边用True和False，另一边用1和0。已把True当作1、False当作0。如需确认，请在`classes`中写明相应的`aliases`。
  looks_multi_label:
    rows: "有{n}个类别由其他类别组合而成，例如“{label}”，因此部分正确的判定也算作判错。如需逐个评估标签，请加上`multi_label: true`。如果这些组合本身就是类别，请在`classes`中列出。"
    separator: "有{n}个类别由其他类别组合而成，例如“{label}”，因此部分正确的判定也算作判错。如需逐个评估标签，请加上`multi_label: true`，并在`files`旁加上`separator: '{mark}'`。如果这些组合本身就是类别，请在`classes`中列出。"
    counts: "有{n}个类别由其他类别组合而成，例如“{label}”，因此部分正确的判定也算作判错。如需评估某个标签，请为它单独建一列“是/否”。如果这些组合本身就是类别，请在`classes`中列出。"
  never_several: "没有任何一条数据带有多个标签。如果“{label}”其实是多个标签，请把`separator`设为它们之间的分隔符。"
  no_class_column:
    actual: "真实标签中没有“{label}”这一列，因此凡是给出该标签都算作判错。"
    predicted: "模型输出中没有“{label}”这一列，因此按从未给出该标签计。"
  of_model: 模型“{model}”：{text}
  of_baseline: 基线：{text}
  extract_would_read: "有{n}个输出按未判定计，但它们都只提到一个类别，只是夹杂了其他文字或符号。如需读出类别，请在`files`旁加上`{mend}`。"
  codings_differ:
    aliases: "真实类别和模型判定似乎用了不同的编码：真实类别为{labels}时，模型给出的是{answers}。如果含义相同，准确率应为{mended_accuracy}而不是{accuracy}，请加上`{mend}`。"
    shifted: "真实类别和模型判定的编号方式似乎不同：真实类别为{labels}时，模型给出的是{answers}。照此对应，准确率应为{mended_accuracy}而不是{accuracy}。同一编码有两种含义，无法用`aliases`解决，请用相同的编码导出这两列。"
  looks_swapped:
    labels: "标签似乎弄反了。模型的准确率为{accuracy}，而随机猜测也有{chance}。如果把它判出的{answers}依次看作{labels}，准确率为{mended_accuracy}。请检查两列的类别编码是否一致。"
    threshold: "分数的方向似乎反了。模型的准确率为{accuracy}，而随机猜测也有{chance}；两种判定对调后为{mended_accuracy}。请检查该分数是否属于`positive`类别。"
  scores_reversed:
    two: "分数与判定矛盾：“{column}”被当作“{label}”的分数，但模型判为“{label}”时它反而更低。如果它属于另一个类别，请在`columns`下写`{mend}`。"
    scores: "分数与判定矛盾：“{label}”的分数取自“{column}”，但模型判为“{label}”时它反而更低。请检查`scores`与类别的对应关系；列表须按`classes`的顺序排列。"
    confidence: "置信度的方向反了：模型判为“{label}”时，判错的“{column}”反而比判对的高。如果它是某一个类别的分数，请把它设为`scores`，并把该类别设为`positive`。"
  repeated_ids:
    counted: "“{column}”列的编号有重复：{rows}行只有{ids}个编号。每行都按独立的{item}统计，因此区间可能偏窄。如果同一编号的行彼此相关，请在`columns`下加上`{mend}`；如果后面的行是对前面的修订，请加上`repeated: last`。"
    sampled: "“{column}”列的编号有重复：据抽样估计，约{share}的行与前面的编号相同。每行都按独立的{item}统计，因此区间可能偏窄。如果同一编号的行彼此相关，请在`columns`下加上`{mend}`；如果后面的行是对前面的修订，请加上`repeated: last`。"
    by_position: "“{column}”列的编号有重复：约{share}的行与前面的编号相同。每行都按独立的{item}统计，因此区间可能偏窄。如果同一编号的行彼此相关，请在`columns`下加上`{mend}`。"
  looks_counted: "各行看起来是按组合汇总的结果，但每行只按一{measure}{item}统计了。如果“{column}”列是每行代表的{items}数量，请在`columns`下加上`{mend}`。"
