swaps:
  heading:
    none: 本次测试中没有漏标，也没有错标
    counts: 漏标{missed}个标签，错标{wrong}个标签
    few: 漏标{missed}个，错标{wrong}个
  per_item: 平均每{measure}{item}应有{real}个标签，模型给出{given}个。
  bare: 有{n}{measure}{items}没有得到任何标签；实际没有标签的是{real}{measure}。
  commonest: 最常见的混淆是漏标{actual}的同时错标了{predicted}。
  missed: 漏掉的标签
  given: 错给的标签
  no_wrong_label: 无
  of_misses: 占该标签漏标数的比例
  tip: 漏标{actual}、错标{predicted}：{count}{measure}，占该行漏标数的{share}
  tip_bare: 漏标{actual}、没有错标：{count}{measure}，占该行漏标数的{share}
  chart:
    title: 漏掉一个标签时，它给了什么
    caption: 请横着看：漏掉该标签的{items}中，得到各个错误标签的有多少。颜色越深，占比越大。同一{measure}{item}可能计入多格。
    some: 图中只显示漏标最多的{rows}个标签，以及它们最常得到的{columns}个错误标签。
    alt: 热力图：{n}个漏掉的标签与同一批{items}得到的错误标签的对照。
    swapped: 得到了这个错误标签
    left_off: 没有得到错误标签
  finding:
    bare: "**查明为何有{given}的{items}没有得到任何标签。**实际没有标签的占{real}。"
    missed: "**查明{name}为何被漏标。**这样的{items}有{n}{measure}，占全部漏标的{share}。"
    wrong: "**查明{name}为何被错标。**这样的{items}有{n}{measure}，占全部错标的{share}。"
    swap: "**着重区分{actual}和{predicted}。**有{n}{measure}{items}漏标了前者，又错标了后者。"
    bare_wrongly: "**查明为何有{given}的{items}没有得到任何标签。**它们本来都应该有标签。"

card:
  left_off: 其余{missed}{measure}被漏标。
  given_wrongly:
    alone: 其余{n}{measure}是错标。
    lead: 其余{n}{measure}是错标，同时漏掉的标签以{names}最多。
    some: 其余{n}{measure}是错标，有的同时漏掉了{names}。
  instead:
    lead: 漏标时最常错给的标签是{taken}。
    some: 漏标时，有的被错给了{taken}。
subject:
  micro_precision: 给出的标签中属实的（微平均精确率）
  micro_recall: 应有的标签中找出的（微平均召回率）
  micro_f1: 全部标签的F1（微平均）
  samples_f1: 每{measure}{item}的F1的平均值（样本平均）
  hamming_loss: 是非判断中出错的（汉明损失）
glossary:
  micro: "**微平均：**每个标签同等计入，因此常见的类别分量更重。"
  samples: "**样本平均F1：**先算每{measure}{item}的F1，再取平均。本无标签且未给标签的，记为100%。"
  hamming: "**汉明损失：**每{measure}{item}对每个类别都是一次是非判断，其中出错的比例。越低越好。"

multi_label:
  subject:
    accuracy: 完全标对的{items}（准确率）
    accuracy_when_answered: 已判定的{items}中完全标对的
  column:
    accuracy_plain: 完全标对（准确率）
    misjudged: 漏标
  card:
    evidence_missed: 遗漏：未判定{unanswered}{measure}，漏标{misjudged}{measure}。
  record:
    undefined:
      specificity: 所有{items}都有{names}，其特异度无法计算（–）。
      npv: 所有{items}都被标为{names}，其阴性预测值无法计算（–）。
  method:
    verdicts: 每个类别都是一道独立的是非题。结论依据精确率和召回率，在整个置信区间内都成立才算确定。标签不多不少全部正确，才算完全标对。同一{measure}{item}的标签可能一起出错，因此平均值的区间以{item}为单位计算。
  slices:
    weak: "**请排查{group}的{items}。**这{n}{measure}只有{here}完全标对，其余的为{elsewhere}。"
    bars: 竖线是所有分组合计完全标对的比例。标签较多的分组本来就更难完全标对。
  gaps:
    heading:
      accuracy: "{group}时，未能完全标对的比例{often}"
    figures:
      accuracy: 该组有{here}完全标对，而{other}时为{there}。
    finding:
      accuracy: "**请排查{group}的{items}。**该组有{here}完全标对，而{other}时为{there}。"
  changes:
    traded: 有{fixed}{measure}{items}基线未能完全标对而它做到了，反过来的有{broken}{measure}。
    against_usual: 本次的{n}{measure}{items}与构成正常范围的{before}{measure}相比较。数字均为实测值，各标签的常见程度变了，数字也会随之变化。
  trends:
    restated: "{subject}"
    chart: 每一{period}完全标对的比例
    mix_support: 带有{name}的{items}占{after}，此前为{before}。
    tip: "{date}：{n}{measure}{items}中{accuracy}完全标对。"
  ranking:
    hard:
      none: 每{measure}{item}都至少有一个模型完全标对。
      some: 有{n}{measure}{items}没有任何模型完全标对
      lead: 请先在这些{items}中查找真实标签的错标或漏标。
    column:
      only_leader: 仅第{rank}名完全标对
      only_it: 仅此模型完全标对
  scores:
    ranks: 任取带有某标签和不带该标签的{items}各一{measure}，平均每100次有{times}次前者得分更高{range}。这就是AUC。
  thresholds:
    heading:
      one: 调整阈值后，{name}标签就可以采信
      other: 调整阈值后，还有{n}个类别的标签可以采信
    heading_none: 未见能让较弱的标签变得可信的阈值
    heading_ruinous: 阈值严到{name}标签可以采信时，大部分都会被漏掉
    in_use: 当前阈值为{at}：得分达到该值，模型就给出相应的标签。
    implied: 它对{name}的判定相当于采用了{at}的阈值。
    lead: 得分低于某类别的阈值时，模型不给这个标签。下列阈值是计入误差后仍判得够准的最低值，请再用新数据验证。
    hopeless: 未见任何阈值能让{names}达到目标。这需要更好的模型，或者更多数据。
    finding: "**把握更大时才给出{name}标签。**这样有{right}%属实，能找出的比例从{found_now}%变为{found}%。"
    how: 要采用这些阈值，请写入配置：
  heatmap:
    row_title: 漏掉的标签
    column_title: 错给的标签
  workbook:
    cells: 混淆
  traffic:
    checked:
      answer: 各标签的比例
    subject:
      answer: 给出{name}
    step:
      spot_check: "**也可以人工标注几百{measure}{items}：**随机抽取，再把标注文件写在 `truth` 下。"
