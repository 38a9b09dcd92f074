index:
  title: 报告
  count: 共{n}份报告，最新的在前
  alt: 答对的比例在{low}到{high}之间。每份报告的数字见下表。
  usual: 正常范围
  failed: 未通过
  passed: 已通过
  date: 日期
  decision: 结论
  open: 打开
  unreadable: 它的metrics.json已损坏，或由更新版本的reportgen写成。
warning.index_kept: "{file}不是reportgen写的，因此原样保留，没有列出各份报告。移走它即可得到报告列表。"
warning.index_failed: 报告已写好，但未能更新{file}（{cause}）。下次运行时会再试。
