deliver:
  heading: "{title}, {date}"
  alarmed: "[{alarm}] {heading}"
  subject: "{heading}: {headline}"
  alarm:
    failed: FAILED
    no_report: NO REPORT
  no_report:
    headline: The report could not be made, so the model was not checked.
    why: "Pass this on to whoever runs the job. The run stopped with this message:"
  news: What has changed
  failures: What else failed
  findings: What to do
  row: "{name}: {value}"
  open: Open the report
  attached: The full report is attached.
  first: There is no earlier report to compare with, so all of this one is new.
  gate:
    failed: The report of {date} did not fail, and **this one does**.
    cleared: The report of {date} failed, and **this one does not**.
  rebuilt:
    failed: An earlier report of the same date did not fail, and **this one does**.
    cleared: An earlier report of the same date failed, and **this one does not**.
  verdict: "New verdict for {name}: **{now}**. On {date} it was: {before}."
  first_verdict: "New verdict for {name}: **{now}**. Recent reports had none."
  more_verdicts: {one: One more class has a new verdict., other: "{n} more classes have a new verdict."}
  shift: "A lasting shift: {shift}"
  more_shifts: {one: One more lasting shift is new., other: "{n} more lasting shifts are new."}
