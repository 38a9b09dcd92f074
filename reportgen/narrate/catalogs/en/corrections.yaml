corrections:
  none: The corrections change no label.
  uncompared: {one: "Corrections changed the truth of {n} {item}.", other: "Corrections changed the truth of {n} {items}."}
  accuracy:
    one: "**Accuracy is {before} before corrections and {after} after.** They changed the truth of {n} {item}, and all other figures use them."
    other: "**Accuracy is {before} before corrections and {after} after.** They changed the truth of {n} {items}, and all other figures use them."
  only_mistakes: "**Only the model's mistakes were rechecked, which flatters it:** wrong labels that agree with the model stay unseen."
  mostly_mistakes: "**Of the {rechecked} rechecked, {mistakes} were the model's mistakes.** That flatters it, unless the other labels were checked as closely."
  baseline: The comparison with the baseline may lean the same way.
  account: "Corrections: {fates}."
  fate:
    changed: label changed ({n})
    gained: label added ({n})
    removed: label removed ({n})
    confirmed: label confirmed ({n})
    undecided: “cannot tell”, which keeps the label ({n})
    unmatched: id not in the predictions ({n})

repeats:
  agree:
    one: "{n} id has several truth rows, and they do not disagree."
    other: "{n} ids have several truth rows, and none of them disagree."
  last:
    one: "{n} id has several truth rows, and they disagree; its last row counts."
    other: "{n} ids have several truth rows, and for {disagreeing} of them the labels disagree; the last row counts."
  majority:
    one: "{n} id has several truth rows, and they disagree; the majority decides."
    other: "{n} ids have several truth rows, and for {disagreeing} of them the labels disagree; the majority decides."
  tied:
    one: "{n} {item} with a tied vote was left out."
    other: "{n} {items} with a tied vote were left out; if those are the hard ones, the model looks better than it is."

rows:
  left_out:
    tied: "Left out: a tied vote"
  truth:
    votes: "Truth merged: a further vote on one id"

role:
  corrections: Corrections

examples:
  total:
    one: This is its only wrong answer.
    other: There are {n} wrong answers in all.
  total_checked:
    one: This is its only wrong answer among the {items} with a known truth.
    other: There are {n} wrong answers among the {items} with a known truth.
  how: "To write every wrong answer to a sheet, where the truth can be mended:"

recheck:
  items: Mistakes
  fixed: fixed
  broken: broken
  heading: Was the model wrong, or the label?
  step_look: 1. Work from the top. “recorded” is the label on file, and “predicted” is the model's answer.
  step_choose: 2. Choose what the {item} really is in the yellow column, “{column}”, even if the label was right.
  step_doubt: 3. If you cannot decide, choose “{cannot_tell}”. That keeps the label, as an empty cell does.
  step_keep: 4. Leave the ids as they are. Save the file, and name it under “corrections” in the config.
  paired: Under “change”, “broken” means that only the baseline was right, and “fixed” that only the model was.
  prompt_labels: Put “{separator}” between labels. For no label at all, write [].

multi_label:
  corrections:
    accuracy:
      one: "**{before} of the {items} are wholly right before corrections, and {after} after.** They changed the labels of {n} {item}, and all other figures use them."
      other: "**{before} of the {items} are wholly right before corrections, and {after} after.** They changed the labels of {n} {items}, and all other figures use them."
    fate:
      changed: labels changed ({n})
      gained: truth added ({n})
      removed: truth removed ({n})
      confirmed: labels confirmed ({n})
      undecided: “cannot tell”, which keeps the labels ({n})
  recheck:
    heading: Was the model wrong, or the labels?
    step_look: 1. “recorded” has the labels on file, and “predicted” the model's. They differ by “missed” and “wrongly_given”.
    step_choose: 2. Write all the labels that the {item} really has in the yellow column, “{column}”, even if those on file were right.
    step_doubt: 3. If you cannot decide, write “{cannot_tell}”. That keeps the labels, as an empty cell does.
    paired: Under “change”, “broken” means that only the baseline was wholly right, and “fixed” that only the model was.
