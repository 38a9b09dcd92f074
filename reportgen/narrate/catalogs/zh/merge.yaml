changes:
  heading:
    classes_changed: 与{baseline}相比，类别列表已经变了
  not_compared: 两者的类别不一致，因此未作任何比较。

check:
  classes_changed: 无法检查是否下降。

merge:
  merged: 仅在这项比较中，{names}合为一类，称作{name}。
  apart: "**单独列出：**基线从不判出{name}，因此这一类的{count}{measure}{items}不参与比较，也不算改进。模型找出了其中的{found}{measure}。"
  taken: 参与比较的{items}中，有{count}{measure}被模型误判为{name}。

warning:
  classes_changed:
    paired: "基线经常判出{labels}，而真实类别中从未出现，因此未作任何比较。如果它表示不作判定，请列在`baseline.abstain`中；如果类别变了，请在`baseline`下添加：`{mend}`"
    stored: "基线中的{labels}本次不再出现，同时出现了别的类别，因此未作任何比较。请核对下面按类别大小作出的推测，再添加到`baseline`下：`{mend}`"
    usual: "正常范围中的{labels}本次不再出现，同时出现了别的类别，因此未作任何比较。请把`time.since`设为变更当天。"
