mistakes:
  heading: The commonest mistake is {actual} taken for {predicted}
  heading_only: The only mistake seen is {actual} taken for {predicted}
  heading_mutual: The commonest mistakes are between {actual} and {predicted}
  heading_even: Its wrong answers are spread over {n} mix-ups, and none clearly leads
  none: It gave no wrong answer in this test
  none_seen: The checks found no wrong answer
  false_alarms: "**False alarms:** it said {name} for {count} of the {support} {items} that really are {other} ({share})."
  misses: "**Misses:** it said {other} for {count} of the {support} {items} that really are {name} ({share})."
  unanswered: "**No answer:** it missed {count} more {name} {items} by not deciding."
  rest: {one: "There is {n} rarer mix-up.", other: "There are {n} rarer mix-ups."}
  extracted: The commonest answers that went to each class
  read_as: Read as
  unlisted_note: These count as no answer.
  finding:
    one: "**Find out why {actual} is taken for {predicted}.** That is {count} {item}, or {share} of all wrong answers."
    other: "**Find out why {actual} is taken for {predicted}.** That is {count} {items}, or {share} of all wrong answers."
  finding_mutual: "**Work on telling {actual} from {predicted}.** Mixing them up makes {share} of all wrong answers."
  finding_silent: "**Find out why {share} of {name} {items} get no answer.** That is {count} of its {missed} misses."
  finding_only_silent: "**Find out why {share} of {name} {items} get no answer.** It misses no others."
  finding_unlisted:
    one: "**Get it to name a class every time.** {n} answer was something else: {answer}."
    other: "**Get it to name a class every time.** {n} answers were something else; the commonest is {answer}."
  finding_unlisted_even: "**Get it to name a class every time.** {n} answers were something else, such as {answer}."
  finding_commonest: "**Do not go by its accuracy of {accuracy}.** Always answering {name} would score {commonest}."
  finding_commonest_here: "**Do not go by its accuracy of {accuracy}.** On these {items}, always answering {name} would score {commonest}."
  how_extracted: "Each answer's class was found by matching words, which can miss a “not”. The HTML report lists the commonest answers: add any that was misread to the right class's “aliases”."
  how_unlisted: If an answer that is not a class is another way to write one, list it under that class's “aliases”.
  heading_two: It makes two kinds of mistake, and neither is clearly the commoner
  heading_few: "{share} of its wrong answers come from {n} mix-ups, such as {actual} taken for {predicted}"

heatmap:
  row_title: What it really was
  column_title: What the model said
  rows:
    title: Where the real ones end up
    caption: "This is the confusion matrix. Read along a row: darker is a larger share of that class."
    alt: Heatmap of {n} true classes against the model's answers, shaded by the share of each true class.
  columns:
    title: What each answer really is
    caption: "Read down a column: each cell is a share of that answer."
    alt: Heatmap of {n} true classes against the model's answers, shaded by the share of each answer.
  change:
    title: Where the answers moved
    caption: Each cell is the change from the baseline, in points of that row's {items}. Small changes are mostly chance.
    alt: Heatmap of the change from the baseline, for {n} true classes against the model's answers.
  legend_answers: {right: Right, wrong: Wrong, silent: No answer}
  legend_change: {right: Better, wrong: Worse, silent: Change in no answer}
  grouped: Only the {n} most confused of {total} classes are shown, and boxes group those that are taken for each other.
  some: Only {n} of the {total} classes are shown.
  unchecked: The column of {names} is empty because it was not checked, not because it is zero.
  tip_row: "Really {actual}, answer {predicted}: {count}, or {share} of the row"
  tip_column: "Really {actual}, answer {predicted}: {count}, or {share} of the column"
  tip_change: "Really {actual}, answer {predicted}: {points} points"

examples:
  heading_confident: Its most confident mistakes may be errors in the truth
  heading_plain: Each of these mistakes is either the model's or an error in the truth
  lead_confident: "Check these first: when a model is this sure and still marked wrong, the record is often at fault."
  lead_plain: They are examples of the commonest mix-ups, to read for yourself.
