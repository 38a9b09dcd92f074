summary:
  heading: 结论
  left_out: 另有{n}行因缺少真实类别或已被后面的行取代，未计入。

front:
  sentence: "{clause}。"
  opened: "**{opening}：**{clause}。"
  alone: "**{opening}。**"
  bold: "**{clause}**"
  clauses: "{first}；{second}"
  provisionally: （暂定）{clause}
  steps: 下一步
  more: 另有{n}项未列出。

  open:
    hold: 暂缓发布
    look: 本次结果需要排查
    release: 可以发布
    passed: 已通过门禁
    passed_look: 已通过门禁，但请先看一看
    carry_on: 照常使用
    switch: 建议改用此模型
    lean: 此模型看来更可取
    either: 请按其他因素取舍
    stay: 暂勿更换模型
    weigh: 更换前请权衡
    wait: 暂勿据此决定
    inputs: 请先查看输入数据
    fewer: 请检查数据是否到齐
    more: 请检查数据是否重复
    wait_for_labels: 请等标注到齐
    get_labels: 请先取得标注再作评价
    queue_unproven: 暂勿依赖复核队列
    output: 请先修复模型的输出

  every:
    firm: {one: "**判定可以直接采信**", other: "**全部{n}个类别的判定都可直接采信**"}
    likely: {one: "**判定暂定可以采信**", other: "**全部{n}个类别的判定暂定都可采信**"}
  named:
    firm: "**{firm}的判定可直接采信**"
    likely: "**{likely}的判定暂定可以采信**"
    both: "**{firm}的判定可直接采信，**{likely}暂定可采信"
  counted:
    firm: "**{total}个类别中有{n}个可直接采信**"
    likely: "**{total}个类别中有{n}个暂定可以采信**"
    both: "**{total}个类别中有{n}个可直接采信，**另有{more}个暂定可采信"
  all:
    screen: "{names}须人工确认"
    first: 判为{names}的请优先复核
    manual: "{names}须人工处理"
    unknown: "{names}尚无结论"
    incomplete: 但{names}漏得太多
    disbelieve: "**判为{names}的不可信**"
    most: "**多数类别须人工核对**"
    rest: 其余须人工核对
    rest_unknown: 其余尚无结论
    unchecked: "**判定一律不可直接采信**"
    none: "**不论哪个类别，判定都不可直接采信**"
    none_but_usual: "**除最常见的判定外，其余都请人工核对**"
    too_few: "**暂勿依赖此模型，**各类别的证据都太少"
  one:
    both: "**{name}可放心交给模型，**判得准，也找得到"
    label: "**判为{name}的可以采信，**但不能指望它找全"
    label_so_far: "**判为{name}的可以采信，**能否找得够多尚不清楚"
    screen: "**可用它初筛{name}，**再由人工确认"
    first: "**判为{name}的请优先人工复核，**但不能指望它找全"
    first_so_far: "**判为{name}的请优先人工复核，**能否找得够多尚不清楚"
    usual: "**请看其他类别的表现，**这批{items}本来就几乎全是{name}"
    unknown: "**{name}暂勿依赖模型，**证据还太少"
    manual: "**{name}须人工处理，**模型错得多，漏得也多"
    recall_uncertain: "**{name}须人工处理，**模型错得太多"
    precision_uncertain: "**{name}须人工处理，**模型漏得太多"
    never_predicted: "**{name}须人工处理，**模型从不给出这个判定"
    no_better_than_chance: "**{name}须人工处理，**模型比随机猜测好不了多少"
    below_chance: "**{name}须人工处理，**模型还不如随机猜测"
    sole: "**请再用其他类别测试，**这批{items}全是{name}，看不出判定是否可信"

  rate:
    scaled:
      items: 每{base}{measure}{items}判对{n}{measure}{range}
      recall: 每{base}{measure}实为{name}的能找出{n}{measure}{range}
      precision: 每{base}{measure}判为{name}的有{n}{measure}属实{range}
      labels_due: 每{base}{measure}应有的标签能找出{n}{measure}{range}
      labels_given: 每{base}{measure}给出的标签有{n}{measure}属实{range}
    counted:
      items: "{base}{measure}{items}中判对了{n}{measure}{range}"
      recall: 实为{name}的{base}{measure}中找出了{n}{measure}{range}
      precision: 判为{name}的{base}{measure}中有{n}{measure}属实{range}
      labels_due: 应有的{base}个标签中找出了{n}个{range}
      labels_given: 给出的{base}个标签中有{n}个属实{range}
    few:
      items: 判对了{share}的{items}{range}
      recall: 实为{name}的能找出{share}{range}
      precision: 判为{name}的有{share}属实{range}
      labels_due: 应有的标签能找出{share}{range}
      labels_given: 给出的标签有{share}属实{range}
  few:
    range: （仅依据{n}{measure}；很可能为{low}%至{high}%）
    sure: （仅依据{n}{measure}）
    title: "{title}（仅依据{n}{measure}）"

  why:
    both: "{first}，{second}"
    trusted: 可采信的类别，判定属实的比例都不低于{least}；总体上，{gets}。
    incomplete: "{gets}，但{name}只找出{share}"
    usual: "{gets}，但一律判为{name}也能判对{share}"
    unknown: 每种判定都核对过之后，才能知道总体准确率。
    hollow: 不过{share}的{items}都是{name}，这说明不了其他类别的表现。
    allowed: "{moved}，而门禁只允许{limit}"
    short: 真实值很可能为{low}%至{high}%，差距并非偶然。
    nearly: 真实值很可能为{low}%至{high}%，数据增多后仍有可能达标。
    classes_changed: 两组数字针对的类别不同，无法检查是否下降。
    undefined: 数据中缺少计算这项指标所需的标注或判定。
    little_data: 数据这么少，其他数字未必能代表整体。
    history: 没有参照，即使表现下滑也可能察觉不到。
    pending: 标注到齐前，这一{period}不与正常范围比较，数字也可能变化。
    own_answers: 以下数字说的是模型自身的判定。
    input: 查明之前，这里的任何数字都可能有误。按现有输入：{decision}
    never_answers: "{causes}，因此这些数字不能说明它区分类别的能力。"
  never_answers: 它没有给出任何可用的判定
  mostly_unanswered: "**失分主要来自未判定，而不是判错：**给出判定时，准确率为{right}。"
  lost_in_use: "**实际使用时，{names}的判定不可直接采信：**届时的类别构成与本次不同。"
  flattered: "**更正高估了模型：**复核的大多或全部是模型判错的。"

  gate:
    clean: "**门禁通过。**{n}项检查全部通过。"
    passed: "**门禁通过。**共{n}项检查：{counts}。"
    failed: "**门禁未通过。**共{n}项检查：{counts}。"
    open: "**门禁没有评估模型，**这不等于认可。共{n}项检查：{counts}。"
    no_baseline: "**未检查是否下降：**目前还没有可比较的对象。"
    undecided: 门禁对{what}未能下结论。
    gap: 不同{column}之间的差距
  checks: {fail: "{n}项未通过", unsure: "{n}项存疑", pass: "{n}项通过"}
  failed: "**未通过：**{clause}。"
  model_failed: "**{model}未通过门禁：**{clause}。"
  also_failed: "**另一项未通过：**{clause}。"
  more_failures: 另有{n}个原因。
  fall:
    recall: 每100{measure}{name}现在多漏掉{size}{measure}
    precision: 每100{measure}判为{name}的，现在多错{size}{measure}
    accuracy: 每100{measure}{items}现在少判对{size}{measure}
  leak:
    taken:
      all: "{clause}，被误判为{name}"
      most: "{clause}，其中多数被误判为{name}"
    unanswered:
      all: "{clause}，没有得到判定"
      most: "{clause}，其中多数没有得到判定"
  cause:
    floor: "{figure}，而门禁要求{floor}"
    unproven: "{figure}，但不足以证明达到门禁要求的{floor}"
    undefined: "{subject}无法算出，而门禁对此有要求"
    gap: 不同{column}之间的差距超出了门禁允许的范围
    new_class: 新类别{name}全部被漏掉
    classes_changed: 类别清单已改变，无法与{baseline}比较
    history: 历史记录中没有已通过或已接受的运行
  measure:
    accuracy: 判对了{value}的{items}
    coverage: "{value}的{items}得到了判定"
    precision: 判为{name}的有{value}属实
    recall: "{name}能找出{value}"
    items: "{items}数量为{value}"
    support: "{name}的数量为{value}"
    labelled_share: "{value}的{items}有标注"
    any: "{subject}为{value}"
  moved:
    down: "{figure}，{before}，下降了{size}{range}"
    up: "{figure}，{before}，提高了{size}{range}"
    level: "{figure}，{before}"
    before: "{baseline}为{was}%"
    usual: 平时为{was}%
    range: （很可能为{low}至{high}个百分点）
    chance: "{moved}；真实变化很可能在{low}至{high}之间"
    borderline: "{moved}，但仍可能只是随机波动"
  step:
    leak: "**查明为什么更多{name}被误判为{taken}。**"
    class: "**查明{name}发生了什么变化。**"
    whole: "**查明是什么变了：**模型、输入，还是标注方式。"
    input: "**请阅读关于输入的警告，**其中说明了发现的问题和修改方法。"
    no_answers: "**查明为什么没有一{measure}{items}得到判定。**请查看模型的原始输出，以及读取它的方式。"
    tied: "**在并列的模型中，选成本最低或最易运行的。**也可以用更多{items}再作比较。"
    history: "**如果历史记录丢失，请先恢复。**如果是新建的，或以往的运行都未通过，请接受一次你认可的运行。"
    classes_changed: "**请工程师指明新旧类别的对应关系，**再重新比较。"
    rival:
      recall: "**如果最看重找全{name}，可考虑{model}。**"
      precision: "**如果最看重判准{name}，可考虑{model}。**"
    by_hand: "**把判为{names}的交给人工。**这些占全部判定的{share}，占全部错判的{caught}。"
    manual: 那{n}个“须人工处理”类别
    mend: "**解决未通过的问题，再重新检查。**"
    recheck: "**定期用新的{items}复查。**这些数字只适用于与本批相似的{items}。"
    explains: 这一个原因导致了{n}项检查未通过。

  compared:
    better: "{better}优于{baseline}，且没有哪里明显变差"
    better_in_part: "{better}优于{baseline}，但不能排除某些方面有所下降"
    same: 与{baseline}相比没有实质变化
    unclear: 与{baseline}相比没有明显变化，但现有数据不能排除变化
    worse: "{worse}不如{baseline}"
    mixed: "{worse}不如{baseline}，{better}则更好"
    new_class: "{baseline}没有的新类别{names}全部被漏掉"
    better_overall: "{better}优于{baseline}，但各组之间出现了新的差距"
    unclear_overall: 总体与{baseline}没有明显差别，但各组之间出现了新的差距
    unknown: 无法与{baseline}作整体比较
    classes_changed: 类别清单已改变，无法与{baseline}比较
  some_classes: "{n}个类别"
  gains: "{where}确有改善。"

  night:
    ordinary: 平常的一{period}
    as_usual: 模型表现与平时一样
    better: 表现好于平时
    better_on: "{name}的表现好于平时"
    vague: 难以判断这一{period}是否正常
    unusual_drop: 这一{period}明显差于平时
    continued_drop: "{since}以来一直差于平时"
    lasting_drop: "{since}起持续偏低"
    decline: 约从{since}起缓慢下滑
    dated: 这一{period}{clause}
    within: "{figure}，在{range}的正常范围内"
    outside: "{figure}，超出了{range}的正常范围"
    against: "{figure}，平时为{was}%"
    harder: 准确率下降了，但全部或几乎全部是因为难判的类别变多
    volume: "这一{period}的{items}数量为{after}，平时约为{before}"
    pending: 目前{share}的{items}有标注，平时为{usual}
    early: "**比此前差：**{figure}，此前为{was}%。"
    not_ready: 目前还没有正常范围，最早于{ready}可用。

  queue:
    top: "{per}复核排在最前的{checks}{measure}{items}"
    flagged: 复核模型标出的{items}（{per}{checks}{measure}）
    finds: 可找出全部{name}的{recall}
    finds_money: 可找出全部{name}的{recall}，以及涉及金额的{money}
    no_better: 还不能证明它比随机抽查找出更多{name}
    empty: 队列是空的，模型没有标出任何{name}
    absent: 这批{items}中没有已知的{name}，无从找起
    unknown: 它能找出多少{name}尚不清楚
    random: 同样多的随机抽查能找出{random}
    against_random: 真实比例很可能为{low}%至{high}%，同样多的随机抽查能找出{random}
    unlabelled:
      queue: 队列中已标注的{items}不能代表整个队列；请全部标注，或随机抽样标注。
      rest: 队列外已标注的{items}不能说明漏了多少；请从其余{items}中随机抽样标注。

  rank:
    gate: "**{total}个模型中有{n}个**通过门禁。"
    all: 各模型
    passing: 通过门禁的模型
    first: 前{n}名
    clear:
      do: 建议选用{model}
      because: 它在{scope}中排名第一，且领先并非偶然
    only:
      do: 建议选用{model}
      because: 只有它通过了门禁
    tied:
      do: 请按其他因素取舍
      because: "{models}难分高下"
    lacking:
      do: 暂勿确定优胜者
      because: 各模型处理的{items}并不完全相同
    unknown:
      do: 暂勿确定优胜者
      because: 能算出排名指标的模型太少
    none_passes:
      do: 这些模型都不要发布
      because: 没有一个通过门禁
    same:
      do: 暂无理由更换{baseline}
      because: "{scope}都没有明显更好"
    worse:
      do: 请保留{baseline}
      because: "{scope}都明显更差"
    no_figure: "{models}算不出这项指标。"
    lead: "{model}为{ours}{range}，{next}为{theirs}"
    range: （很可能为{range}）
    level: "{lead}；前几名之间最多仍可能相差{difference}"
    mark: {fails: 未通过门禁, better: 优于基线, worse: 不如基线}
    more: 另有{n}个模型未画出。

  blind:
    ordinary: 这一{period}的流量正常，但无从得知判定是否正确
    also: 此外，{clause}。
    unjudged: 本报告无法说明判定是否正确
    unusual: "{clause}，且没有标注可供评估"
    high:
      items: "{items}数量多于平时"
      no_answer: 未判定的{items}多于平时
      confidence: 模型的置信度高于平时
      answer: 判为{name}的{items}多于平时
    low:
      items: "{items}数量少于平时"
      no_answer: 未判定的{items}少于平时
      confidence: 模型的置信度低于平时
      answer: 判为{name}的{items}少于平时
    against: 本次为{value}，正常范围为{range}。
    against_since: 本次为{value}，正常范围为{range}；{since}以来流量持续异常。
    no_past: 也没有以往的运行记录，无法判断它的判定是否与平时一样。

  of:
    items: 每{base}{measure}{items}中
    recall: 每{base}{measure}实为{name}的{items}中
    precision: 每{base}{measure}判为{name}的{items}中
    labels_due: 每{base}个应有的标签中
    labels_given: 每{base}个给出的标签中
  of_all:
    items: 全部{n}{measure}{items}中
    recall: 实为{name}的{n}{measure}{items}中
    precision: 判为{name}的{n}{measure}{items}中
    labels_due: 应有的{n}个标签中
    labels_given: 给出的{n}个标签中
  before: "{of}：{baseline}"
  now: 现在
  now_model: 现在：模型{model}
  part:
    right: 判对
    wrong: 判错
    not_right: 未判对
    silent: 未判定
    answered: 已判定
    found: 找出
    missed: 漏掉
    misjudged: 误判
    false_alarms: 误报
    near_grade: 差一级
    far_grade: 差得更多
    near_family: 仅大类正确
    far_family: 大类也错
  bars:
    precisions: 各种判定的正确率
    measured: 实测
    required: 门禁要求
    caught: 找出的{name}所占比例
    known: 复核队列的已知情况
    yield: 复核中查出{name}的比例
    queue: 复核队列
    money: 复核队列（按金额）
    random: 随机抽查
  chart: "{name}找出的比例：每一{period}的走势"
  latest: 现在{rate}
  was: 原为{rate}%
  changed: {same: "{rate}", worse: "{rate}（变差）", better: "{rate}（变好）"}
  usually: 平时{rate}%

  classes:
    all: 各类别
    unqueued: 各类别（仅模型自身，不含复核队列）
    marked: 只标出并非偶然的变化。
    held: 各类别（门禁通过后才适用）
    of_model: "{model}的各类别"
    of_failed: "{model}的各类别（该模型未通过门禁）"
    neediest: 共{total}个类别，这里列出最需要关注的{n}个。
    more_held: 其余{n}个类别没有未通过的。
    more_failed: 其余{n}个类别中，有{failed}个未通过。
  column:
    gate: 门禁结果
    precision: 判出的有多少属实
    recall: 实有的找出多少
    classes: 类别
    neediest: 最需关注
    share: 占比
    precision_before: 之前属实
    precision_after: 现在属实
    recall_before: 之前找出
    recall_after: 现在找出
  fared: {fail: 未通过, merged: "按{name}计未通过", effect: "受{name}拖累未通过", slipped: 可能有所下降, unsure: 未能下结论, pass: 通过, steady: 通过：没有明显下降, unchecked: 未检查}
  tally:
    counted: "**{n}个**"
    some_open: "**{n}个，**其中{open}个暂定"
    all_open: "**{n}个，**均为暂定"
    firm: "**{firm}**"
    likely: 暂定：**{likely}**
    both: "**{firm}；**暂定：**{likely}**"

  basis:
    spot_check: "**数字是根据抽查的{n}{measure}{items}估计的。**"
    uneven_labels: "**数字是根据有标注的{n}{measure}{items}估计的。**"
    blanks: 另有{n}{measure}未填写或无法判断。
    weights: 比率已加权。
    groups: 误差范围已考虑{items}分属{n}个组。
    left_out: 有{n}行未计入。
    corrected: 更正{n}个标注后，准确率由{was}变为{now}。
    disputed: 有{n}{measure}{items}的标注存在分歧。
    scope: 各类别的数字自{first}起算。
    merged: 比较时把{names}视为同一类。
    merged_several: 比较时合并了一些类别，例如{names}。
    new: 基线从未判出过{names}。
    paired: 两个模型处理的是同一批{items}。
    apart: 按同口径比较，{names}未计入。
    chance: 有{n}项降幅超限，但检查项多时随机波动常会如此，按通过处理。
    restated: 变化已按平时的类别构成折算。
    reach: 准确率下降不足{size}时可能察觉不到。
    targets: 目标：{precision}属实，找出{recall}。
    default_targets: 默认目标：{precision}属实，找出{recall}。
    raised: 配置的属实率目标更低，已提高到这一水平。
    own_targets: 有{n}个类别另设目标。
    bars: 色带是真实值很可能所在的范围，竖线是目标。
    provisional: 数据增多后，暂定的结论可能改变。
    unlabelled: 没有标注，因此没有结论。即使判定与平时一样，模型也可能出错。

multi_label:
  front:
    rate:
      scaled:
        items: 每{base}{measure}{items}有{n}{measure}完全判对{range}
      counted:
        items: "{base}{measure}{items}中有{n}{measure}完全判对{range}"
      few:
        items: 完全判对了{share}的{items}{range}
    fall:
      accuracy: 每100{measure}{items}中，完全判对的现在少了{size}{measure}
    measure:
      accuracy: 完全判对了{value}的{items}
    blind:
      high:
        answer: 给出{name}标签的比例高于平时
      low:
        answer: 给出{name}标签的比例低于平时
