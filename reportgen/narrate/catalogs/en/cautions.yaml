caution:
  looks_counted: "**Check the input first:** each row seems to stand for many {items}."
  codings_differ: "**Check the input first:** the truth and the answers seem to use different codes."
  looks_swapped: "**Check the input first:** the labels seem to be swapped."
  extract_would_read: "**Check the input first:** answers that name a class were not read."
  null_like_truth: "**Check the input first:** one of the classes seems to mean that the truth is missing."
  looks_multi_label: "**Check the input first:** some {items} seem to have several labels, and each combination was judged as a class."
  scores_reversed: "**Check the input first:** the scores contradict the answers."
  repeated_ids: "**Check the input first:** some {items} seem to be counted more than once."
  matrix_rows: "**Check the input first:** the matrix may be the wrong way round."
  cause:
    declined: {one: "{n} refusal", other: "{n} refusals"}
    empty: {one: "{n} empty answer", other: "{n} empty answers"}
    unlisted: {one: "{n} unreadable answer", other: "{n} unreadable answers"}
