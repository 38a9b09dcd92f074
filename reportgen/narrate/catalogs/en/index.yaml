index:
  title: Reports
  count: {one: "{n} report", other: "{n} reports, the newest first"}
  alt: The share of right answers lies between {low} and {high}. The table below has each report's figure.
  usual: Usual range
  failed: Gate failed
  passed: Gate passed
  date: Date
  decision: Decision
  open: Open
  unreadable: Its metrics.json is damaged, or was written by a later version of reportgen.
warning.index_kept: "{file} was not written by reportgen, so it is kept, and the reports are not listed there. Move it to get the list."
warning.index_failed: "The report is written, but {file} could not be brought up to date ({cause}). The next run will try again."
