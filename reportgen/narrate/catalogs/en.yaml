language:
  item: item
  items: items
  measure: ""
  sentence_gap: " "
  date: d MMMM y
name: “{name}”
list:
  others: {one: "{n} other", other: "{n} others"}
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
sheet:
  items: To check
  guide: Instructions
  cannot_tell: cannot tell
  heading: {one: "Please check {n} {item}", other: "Please check {n} {items}"}
  step_look: 1. Look up each {item} by its id, and decide for yourself what it really is.
  step_choose: 2. Choose that class in the yellow column, “actual”.
  step_doubt: 3. If you cannot decide, choose “{cannot_tell}”. Do not guess, and do not skip the hard ones.
  step_keep: 4. Leave the ids as they are, and add or delete no rows. Then save the file.
  choices: The choices
  prompt: Choose what it really is, or “{cannot_tell}”.
