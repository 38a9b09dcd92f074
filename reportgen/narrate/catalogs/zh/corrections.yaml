corrections:
  none: 更正表没有改动任何标注。
  uncompared: 更正表改动了{n}{measure}{items}的真实类别。
  accuracy: "**准确率在更正前为{before}，更正后为{after}。**更正改动了{n}{measure}{items}的真实类别，其余数字均为更正后的结果。"
  only_mistakes: "**只复核了模型的错判，这会高估模型：**恰好与模型一致的错误标注不会被发现。"
  mostly_mistakes: "**复核的{rechecked}{measure}中，有{mistakes}{measure}是模型的错判。**除非其余标注也经过同样仔细的核对，否则这会高估模型。"
  baseline: 与基线的比较也可能因此偏向本模型。
  account: 更正情况：{fates}。
  fate:
    changed: 改为其他类别（{n}{measure}）
    gained: 补上缺少的标注（{n}{measure}）
    removed: 撤销标注（{n}{measure}）
    confirmed: 确认原标注（{n}{measure}）
    undecided: “无法判断”而保留原标注（{n}{measure}）
    unmatched: 编号不在预测中（{n}个）

repeats:
  agree: 有{n}个编号对应多行真实类别，其间没有分歧。
  last: 有{n}个编号对应多行真实类别，其中{disagreeing}个的标注不一致，以最后一行为准。
  majority: 有{n}个编号对应多行真实类别，其中{disagreeing}个的标注不一致，以多数票为准。
  tied: 票数持平的{n}{measure}{items}未计入；如果它们恰是难判的，模型就会显得比实际更好。

rows:
  left_out:
    tied: 未计入：票数持平
  truth:
    votes: 真实类别已合并：同一编号的其余投票

role:
  corrections: 更正表

examples:
  total: 错判共有{n}{measure}。
  total_checked: 已知真实类别的{items}中，错判共有{n}{measure}。
  how: 把全部错判导出为表格，并在表中更正真实类别：

recheck:
  items: 错判
  fixed: 改对
  broken: 改错
  heading: 是模型判错了，还是标注错了？
  step_look: 1. 请从上往下核对。“recorded”是记录的类别，“predicted”是模型的判定。
  step_choose: 2. 在黄色的“{column}”列中选择该{item}的真实类别；即使原标注正确，也请选上。
  step_doubt: 3. 拿不准时请选“{cannot_tell}”。这与留空一样，会保留原标注。
  step_keep: 4. 不要改动编号。保存文件后，把它写在配置的“corrections”下。
  paired: “change”列中，“改错”表示只有基线判对，“改对”表示只有本模型判对。
  prompt_labels: 多个标签之间用“{separator}”隔开；没有任何标签时请填 []。

multi_label:
  corrections:
    accuracy: "**完全标对的{items}在更正前占{before}，更正后占{after}。**更正改动了{n}{measure}{items}的标签，其余数字均为更正后的结果。"
    fate:
      changed: 改动标签（{n}{measure}）
      gained: 补上缺少的标注（{n}{measure}）
      removed: 撤销标注（{n}{measure}）
      confirmed: 确认原标签（{n}{measure}）
      undecided: “无法判断”而保留原标签（{n}{measure}）
  recheck:
    heading: 是模型标错了，还是原标注错了？
    step_look: 1. “recorded”是记录的标签，“predicted”是模型给出的标签；“missed”是漏标的，“wrongly_given”是错标的。
    step_choose: 2. 在黄色的“{column}”列中填写该{item}应有的全部标签；即使原标注正确，也请填上。
    step_doubt: 3. 拿不准时请填“{cannot_tell}”。这与留空一样，会保留原标注。
    paired: “change”列中，“改错”表示只有基线完全标对，“改对”表示只有本模型完全标对。
