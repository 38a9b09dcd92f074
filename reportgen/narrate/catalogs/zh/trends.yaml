trends:
  heading:
    drop: 模型表现变差了
    decline: 模型表现在缓慢下滑
    rise: 模型表现变好了
    volume: "{items}数量有明显变化"
    mix: 类别构成有明显变化
    steady: 最近{n}次评估没有实质变化
  first: 这是历史记录中的第一次评估。
  no_news: "**与上次评估相比没有实质变化。**"
  lead: 下图是{since}以来的{n}次评估。色带是真实值很可能所在的范围，带内的起伏多半是随机波动。
  failed: 其中{n}次未通过门禁。
  model: "{date}起改用模型{model}。"
  some_classes: 图中只画出有变化或表现最差的类别。
  drop: "**{since}之后出现实质下降。**{subject}从{before}降至{after}，下降{points}。"
  rise: "**{since}之后出现实质提升。**{subject}从{before}升至{after}，上升{points}。"
  decline: "**{since}以来缓慢下滑。**{subject}从最初几次的平均{before}降至最近几次的{after}。"
  fewer: "**{items}比平时少得多：**本次{after}{measure}，平时约{before}{measure}。请检查数据是否到齐。"
  more: "**{items}比平时多得多：**本次{after}{measure}，平时约{before}{measure}。请检查是否重复计数。"
  mix_support: "**类别构成变了。**{name}占全部{items}的{after}，上次为{before}。"
  mix_predicted: "**类别构成变了。**判为{name}的占全部{items}的{after}，上次为{before}。"
  line_precision: 判得准（精确率）
  line_recall: 找得全（召回率）
  alt: 折线图：{title}在{n}次评估中的走势及很可能的范围。
