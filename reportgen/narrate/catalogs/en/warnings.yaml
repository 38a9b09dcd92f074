warning:
  case_merged: "{spellings} differ only in case, and were counted as one class. To keep them apart, list each under `classes`."
  null_like_prediction: “{label}” is predicted but is never the truth, so it counts as a wrong answer. If it means no answer, list it under `abstain`.
  case_merged_more:
    one: "{n} more class is written in upper and lower case, and was counted as one."
    other: "{n} more classes are written in upper and lower case, and each was counted as one."
  abstain_in_truth: “{label}” is listed under `abstain`, but is also a true class. The model can never get those {items} right.
  only_in_sheet: The checks name “{label}”, which the model never predicts. If it is a slip of the pen, correct the sheet.
  class_absent: The config names “{label}”, but no {item} here is or is called “{label}”.
  empty_files: {one: "{n} input file has no rows.", other: "{n} input files have no rows."}
  identical_files:
    one: "{n} prediction file is an exact copy of another, and its rows were counted too. Remove it if it is there by mistake."
    other: "{n} prediction files are exact copies of others, and their rows were counted too. Remove any that are there by mistake."
  other_truth:
    one: The baseline's file gives another truth for {n} {item}. Both models were judged by this run's truth.
    other: The baseline's file gives another truth for {n} {items}. Both models were judged by this run's truth.
  no_confidence:
    one: "{n} prediction has no confidence to compare with `min_confidence`, and counts as no answer."
    other: "{n} predictions have no confidence to compare with `min_confidence`, and count as no answer."
  no_score_column: There is no score column for “{label}”, so the scores can never predict it.
  no_draw_record: No draw record (.draw.json) lies beside the sheet. The estimates hold only if its rows were drawn at random within each answer, from these predictions.
  missing_font: No font on this machine has the characters {characters}, so the PDF shows boxes for them. Install {font} and build it again.
  similar_labels: "{spellings} look alike, but were counted as separate classes. If they are one, list it under `classes` with the other spellings as `aliases`."
  similar_values: "In the column “{column}”, {spellings} look alike, but were counted as separate groups. If they are one, write them one way."
  matrix_rows: "The matrix is headed “{text}”, but the config says `rows: {rows}`. If that is the wrong way round, precision and recall are swapped."
  no_effect: "`{key}` has no effect with these settings and files: the figures are the same without it. Remove it, or see docs/config.md for when it applies."
  null_like_truth:
    key: "“{label}” is a true class here, and is never predicted, so all its {items} count against the model. If it means that the truth is missing, add `{mend}` beside `files`."
    cells: “{label}” is a true class here, and is never predicted. If it means that the truth is missing, take it out of the file.
  true_is_one: One side says True and False, and the other 1 and 0. True was read as 1, and False as 0. To say so in the config, list `classes` with `aliases`.
  looks_multi_label:
    rows: "{n} classes are lists of others, such as “{label}”, so an answer that is partly right counts as wrong. To judge each label, add `multi_label: true`. If the combinations are the classes, list them in `classes`."
    separator: "{n} classes are lists of others, such as “{label}”, so an answer that is partly right counts as wrong. To judge each label, add `multi_label: true`, and `separator: '{mark}'` beside `files`. If the combinations are the classes, list them in `classes`."
    counts: "{n} classes are lists of others, such as “{label}”, so an answer that is partly right counts as wrong. To judge one label, give it a yes-or-no column. If the combinations are the classes, list them in `classes`."
  never_several: "No item has more than one label. If “{label}” is several, set `separator` to what stands between them."
  no_class_column:
    actual: "The truth has no column for “{label}”, so it counts as wrong wherever it is given."
    predicted: "The predictions have no column for “{label}”, so it counts as never given."
  of_model: "In the model “{model}”: {text}"
  of_baseline: "In the baseline: {text}"
  extract_would_read:
    one: "{n} answer counts as no answer, though it names one class among other words or marks. To read it, add `{mend}` beside `files`."
    other: "{n} answers count as no answer, though each names one class among other words or marks. To read them, add `{mend}` beside `files`."
  codings_differ:
    aliases: "The truth and the answers seem to use different codes: the model says {answers} where the truth says {labels}. If they mean the same, accuracy is {mended_accuracy}, not {accuracy}: add `{mend}`."
    shifted: "The truth and the answers seem to number the classes differently: the model says {answers} where the truth says {labels}. Read that way, accuracy is {mended_accuracy}, not {accuracy}. One code has two meanings, so `aliases` cannot mend it: export both columns with the same codes."
  looks_swapped:
    labels: "The labels look swapped. The model is right {accuracy} of the time, where guessing would give {chance}. With its {answers} read as {labels}, it would be right {mended_accuracy} of the time. Check that both columns code the classes the same way."
    threshold: "The score seems to point the wrong way. The model is right {accuracy} of the time, where guessing would give {chance}; with its two answers swapped, {mended_accuracy}. Check that the score is that of the `positive` class."
  scores_reversed:
    two: "The scores contradict the answers: “{column}” is taken as the score of “{label}”, but is lower when the model says “{label}”. If it belongs to the other class, write `{mend}` under `columns`."
    scores: "The scores contradict the answers: “{column}” gives the score of “{label}”, which is lower when the model says “{label}”. Check which class each of `scores` belongs to; a list must be in the order of `classes`."
    confidence: "The confidence runs backwards: when the model says “{label}”, “{column}” is higher for its wrong answers than for its right ones. If it is the score of one class, name it as `scores`, with that class as `positive`."
  repeated_ids:
    counted: "Ids repeat in the column “{column}”: {rows} rows have only {ids} ids. Each row was counted as a separate {item}, so the ranges may be too narrow. If rows with one id belong together, add `{mend}` under `columns`; if later rows revise earlier ones, add `repeated: last`."
    sampled: "Ids repeat in the column “{column}”: by a sample of them, about {share} of the rows repeat an earlier id. Each row was counted as a separate {item}, so the ranges may be too narrow. If rows with one id belong together, add `{mend}` under `columns`; if later rows revise earlier ones, add `repeated: last`."
    by_position: "Ids repeat in the column “{column}”: about {share} of the rows repeat an earlier id. Each row was counted as a separate {item}, so the ranges may be too narrow. If rows with one id belong together, add `{mend}` under `columns`."
  looks_counted: "The rows look like totals, one for each combination, but each was counted as one {item}. If the column “{column}” says how many {items} a row stands for, add `{mend}` under `columns`."
