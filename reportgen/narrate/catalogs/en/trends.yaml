trends:
  heading:
    drop: It has got worse
    decline: It is slowly getting worse
    rise: It has got better
    volume: The number of {items} has shifted
    mix: The mix of classes has shifted
    steady: No real change over the last {n} runs
  first: This is the first run in the history.
  no_news: "**No real change since the last run.**"
  lead: The charts show {n} runs since {since}. The band is where the true figure probably lay; wobbles within it are mostly chance.
  failed: {one: "{n} of them failed its gate.", other: "{n} of them failed their gate."}
  model: The model changed to {model} on {date}.
  some_classes: Only the classes that changed or do worst are charted.
  drop: "**A real drop after {since}.** {subject}: down {points}, from {before} to {after}."
  rise: "**A real gain after {since}.** {subject}: up {points}, from {before} to {after}."
  decline: "**A slow decline since {since}.** {subject}: from an average of {before} in the first runs to {after} in the latest."
  fewer: "**Far fewer {items} than usual:** {after}, against about {before}. Check that all the data arrived."
  more: "**Far more {items} than usual:** {after}, against about {before}. Check that none was counted twice."
  mix_support: "**The mix has shifted.** {name} makes up {after} of the {items}, against {before} in the last run."
  mix_predicted: "**The mix has shifted.** It calls {after} of the {items} {name}, against {before} in the last run."
  line_precision: Right when it says so
  line_recall: Real ones found
  alt: "Line chart over {n} runs, with probable ranges: {title}."
