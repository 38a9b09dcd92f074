deliver:
  heading: "{title}（{date}）"
  alarmed: "【{alarm}】{heading}"
  subject: "{heading}：{headline}"
  alarm:
    failed: 未通过
    no_report: 无报告
  no_report:
    headline: 报告未能生成，模型本次未经检查。
    why: 请转告负责该任务的同事。运行中止时的提示如下：
  news: 有何变化
  failures: 其他未通过的项目
  findings: 下一步
  row: "{name}：{value}"
  open: 打开报告
  attached: 完整报告见附件。
  first: 此前没有可供对比的报告，本报告的内容都是新的。
  gate:
    failed: "{date}的报告没有未通过的检查，**本次有**。"
    cleared: "{date}的报告有未通过的检查，**本次已没有**。"
  rebuilt:
    failed: 同一日期的上一份报告没有未通过的检查，**本次有**。
    cleared: 同一日期的上一份报告有未通过的检查，**本次已没有**。
  verdict: "{name}有了新结论：**{now}**。{date}的结论是：{before}。"
  first_verdict: "{name}有了新结论：**{now}**。近期的报告对它尚无结论。"
  more_verdicts: 另有{n}个类别有了新结论。
  shift: 出现持续性变化：{shift}
  more_shifts: 另有{n}项新的持续性变化。
