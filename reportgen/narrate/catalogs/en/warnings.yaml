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
  null_like_truth: “{label}” is a true class here, and is never predicted. If it means that the truth is missing, empty those cells.
  matrix_rows: "The matrix is headed “{text}”, but the config says `rows: {rows}`. If that is the wrong way round, precision and recall are swapped."
  no_effect: "`{key}` has no effect with these settings and files: the figures are the same without it. Remove it, or see docs/config.md for when it applies."
