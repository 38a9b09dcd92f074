byline:
  models: "{total}个模型"
subject:
  cost: 每1,000{measure}{items}的成本
  review: 复核找出的{name}比例
  review_amount: 复核找出的{name}金额占比
workbook:
  ranking: 排名
  pairs: 两两比较
  model_classes: 各模型各类别

ranking:
  why:
    overtaken: 按全部{items}计，{model}领先；但在各模型共有的{shared}{measure}上，{models}与它持平或更好。
    narrowed: 按全部{items}计，{model}领先；但在各模型共有的{shared}{measure}上，它的领先可能只是偶然。
    none_shared: 没有哪{measure}{item}是所有模型都处理过的。
  cost_difference: "{amount}（每1,000{measure}{items}）"
  higher_but_fails: "{models}排名更高，但未通过门禁。"
  baseline: 基线
  baseline_model: 基线“{model}”
  baseline_by_accuracy: 与基线的比较以准确率为准。
  lack: "{models}缺少部分{items}，缺少的按未判定计。"
  upset:
    recall: "{model}找出的{name}比{leader}多：{theirs}对{ours}。"
    precision: 判为{name}时，{model}比{leader}更准：{theirs}对{ours}。
    price_in_precision: 但{model}判为{name}的只有{theirs}是对的，对方为{ours}。
    price_in_recall: 但{model}只找出{theirs}的{name}，对方为{ours}。
    slice: "{group}时，{model}优于{leader}：{theirs}对{ours}。"
  paired: 各模型是在同一批{items}上比较的，所以即使色带重叠，领先也可能是真实的。
  standing:
    clear: 最佳
    best_passing: 通过者中最佳
    tied: 难分高下
    lacking: 尚无定论
  direction:
    better: 更好
    same: 不明显
    worse: 更差
  finding:
    chance: 可能是偶然
    better: 明显更好
    worse: 明显更差
  right: "{answer}（判对）"

  heading:
    all:
      one: "{model}明显领先于另一个模型"
      other: "{model}明显领先于其余{n}个模型"
    some: 其余{n}个模型中，{model}明显领先于{beaten}个
    none: "{model}没有明显领先于任何一个模型"
    plain: 其他模型与{model}的比较
  method:
    paired: 两个模型在同一批{items}上比较，只有判定不同的那些才能分出高下。比较的对数越多，越容易碰巧出现差距；扣除这一因素后仍然成立的差距，才称为明显。
    unpaired: 两个复核队列通过各自的区间来比较，较小的真实差距可能看不出来。比较的对数越多，越容易碰巧出现差距；扣除这一因素后仍然成立的差距，才称为明显。
    assumes: 前提是各模型都没有用这批{items}训练或调参。
  one_pair: 每个区间只针对这一对模型。比较的对数较多时，即使区间不含0，差距也可能是偶然。
  grid:
    upset: "{model}并非在每个类别上都最好"
    no_upset: 在任何类别上，都没有模型明显优于{model}
    note: 图形表示该模型在该类别上的结论。第一个数字是判为该类别时判对的百分比，第二个是该类别被找出的百分比。
    marked: 星号表示该数字明显优于{model}。
    provisional: 数字带下划线的，结论是暂定的。
    by_rank: 各列是按名次排列的模型。
  shared:
    same: 只看各模型共有的{items}，名次不变
    differs: 只看各模型共有的{items}，名次有变化
    none: 无法用各模型共有的{items}核对名次
    lead: 排名时，模型缺少的{items}按未判定计。否则，一个模型只要略去自己判错的部分就能胜出。
  slices:
    none: 在任何分组中，都没有模型明显优于{model}。
    some: 在部分分组中，有模型优于{model}
    lead: 这里已考虑分组和模型的数量，只计并非偶然的领先。
  disagree:
    none: "{model}与{next}对每{measure}{item}的判定都相同。"
    some: "{model}与{next}的分歧"
    lead: 以下是最常见的分歧。
  hard:
    none: 每{measure}{item}都至少有一个模型判对。
    some: 有{n}{measure}{items}没有任何模型判对
    lead: 排查标注错误时请先看这些，尤其是各模型一致给出另一判定的。
    votes: "{votes}/{total}"
    first: 这里列出的是各模型意见最一致的。
    how: 在配置中指定“example”列后，可看到所有模型都没判对的{items}的编号和内容。

  column:
    rank: 名次
    model: 模型
    standing: 评价
    gate: 门禁
    baseline: 对比基线
    finding: 对比第{rank}名
    points: 差距（百分点）
    cost: 成本差距
    only_leader: 仅第{rank}名判对
    only_it: 仅该模型判对
    lacked: 缺少的数量
    on_all: 按全部{items}计
    on_shared: 按共有的{shared}{measure}计
    better: 更好的模型
    its_figure: 该模型的指标
    says: "{model}的判定"
    commonest: 最多的判定
    votes: 如此判定的模型
    higher: 名次较高者
    lower: 名次较低者
    only_higher: 仅较高者判对
    only_lower: 仅较低者判对
    lead: 领先幅度
    p: p值
    p_adjusted: p值（Holm校正）
