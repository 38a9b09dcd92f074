mix:
  heading:
    one: 按实际使用时的类别构成，{name}的结论会改变
    other: 按实际使用时的类别构成，有{n}个结论会改变
  heading_same: 按实际使用时的类别构成，结论依然成立
  heading_same_likely: 按实际使用时的类别构成，结论暂定不变
  heading_likely:
    one: 按实际使用时的类别构成，{name}的结论可能改变
    other: 按实际使用时的类别构成，有{n}个结论可能改变
  changed_likely: "**实际使用时，{name}暂按“{verdict}”对待。**届时判为这一类的约有{then}属实，而不是本次的{now}。"
  changed: "**实际使用时，{name}请按“{verdict}”对待。**届时判为这一类的约有{then}属实，而不是本次的{now}。"
  shifted: "**实际使用时，判为{name}的预计约有{then}属实，而不是本次的{now}。**届时这一类占全部{items}的{share}。"
  accuracy: 届时准确率为{then}，本次为{now}。
  lead: 一个类别越少见，判为这一类的结果中误报就越多；它被找出的比例则不变。

costs:
  amount: "{amount}{unit}"
  heading: 每1,000{measure}{items}，错判和未判定的成本为{cost}
  heading_unknown: 成本还无法估算
  unknown: 有些判定还没有抽查过，其中的错误无法计价。
  lead: 这里假定模型的判定不经复核直接采用，按给定的单价计算。
  saves: "**每1,000{measure}{items}可节省{difference}：**使用模型的成本为{cost}，全部人工处理则为{by_hand}。"
  loses: "**请全部人工处理，这样反而更省。**每1,000{measure}{items}的成本为{by_hand}，使用模型则为{cost}。"
  even: "**请与全部人工处理再作权衡。**每1,000{measure}{items}，使用模型的成本为{cost}，人工为{by_hand}，还分不出哪个更省。"
  no_model:
    saves: 若不用模型、一律当作{name}，每1,000{measure}{items}的成本为{without}，使用模型则为{cost}。
    loses: "**不要照现状使用模型。**一律当作{name}，每1,000{measure}{items}的成本为{without}，使用模型则为{cost}。"
    even: 与不用模型相比，还分不出哪个更省：一律当作{name}，每1,000{measure}{items}的成本为{without}，使用模型则为{cost}。
  cheapest:
    lower: "**把{name}的阈值从{now}降到{at}。**"
    raise: "**把{name}的阈值从{now}提到{at}。**"
    set: "**改为分数不低于{at}即判为{name}。**"
    effect: 这样每1,000{measure}{items}的成本从{now}降为{cost}。
    confirm: 届时找出{name}的比例从{found_now}变为{found}，判为这一类的有{right}属实。这个阈值是在本批{items}上选出的最优值，请再用新数据验证。
    stay: 本批数据上，{name}成本最低的阈值是{at}，每1,000{measure}{items}为{cost}。节省得不够明显，不必调整。
    useless: "{name}的阈值无论怎么设，都不比不用模型好多少：成本最低的是{at}，每1,000{measure}{items}为{cost}。"
  range: 使用模型的真实成本很可能为{low}至{high}。
  at_mix: 按实际使用时的类别构成，每1,000{measure}{items}的成本为{cost}。
  cause: "{actual}被判成{predicted}"
  cause_silent: 未判定
  rest: 其他错误合计
  finding: "**重点防范{actual}被判成{predicted}。**这种错误代价最大：每1,000{measure}{items}损失{cost}，它占{share}。"
  finding_silent: "**设法减少未判定。**未判定的代价高于任何一种错误：每1,000{measure}{items}损失{cost}，它占{share}。"
  finding_even: "**注意防范{actual}被判成{predicted}。**每1,000{measure}{items}损失{cost}，这种错误占{share}。"
  finding_silent_even: "**设法减少未判定。**每1,000{measure}{items}损失{cost}，未判定占{share}。"
  finding_move:
    lower: "**放宽判为{name}的标准。**"
    set: "**调整判为{name}的标准。**"
    raise: "**收紧判为{name}的标准。**"
