parents:
  heading: "{total}个大类中，有{n}个的判定可以采信"
  heading_likely: "{total}个大类中，有{n}个的判定暂定可以采信"
  heading_none: 即使只看大类，判定也不可直接采信
  heading_none_yet: 还没有哪个大类的判定被证实可以采信
  gain: "**{names}判到大类可以采信，**但细分到具体类别则不都可靠。"
  gain_likely: "{names}判到大类暂定可以采信，但细分到具体类别则不都可靠。"
  gain_alone: "**{names}判到大类可以采信，**细分到具体类别则不可采信。"
  gain_likely_alone: "{names}判到大类暂定可以采信，细分到具体类别则不可采信。"
  accuracy: 大类判对的{items}占{family}{range}，具体类别判对的占{exact}。
  unknown: 每种判定都核查过之后，才能知道大类判对的比例。
  within: 错判之中，有{share}仍落在正确的大类里。
  members: "{trusted}/{total}"
  note: 这里只要判为同一大类下的任一类别就算判对。大类的目标取其下各类别中最严的。比例下方是真实值很可能所在的范围。

order:
  heading:
    one_high: 判错时，多数是高了一级
    one_low: 判错时，多数是低了一级
    near_high: 判错时，多数只差一级，且偏高多于偏低
    near_low: 判错时，多数只差一级，且偏低多于偏高
    near: 判错时，多数只差一级
    far_high: 判错时，多数相差两级或以上，且偏高多于偏低
    far_low: 判错时，多数相差两级或以上，且偏低多于偏高
    far: 判错时，多数相差两级或以上
    high: 判错时，偏高多于偏低
    low: 判错时，偏低多于偏高
    unclear: 错判的幅度和方向都没有明显规律
    none: 没有发现偏高或偏低的判定
    unknown: 还无法判断错判的幅度
  scale: 共{total}个等级，最低为{lowest}，最高为{highest}。
  near: 每{base}{measure}{items}中，约{near}{measure}判对或只差一级，{far}{measure}相差更多。
  near_all: 没有发现相差超过一级的判定。
  near_silent: 每{base}{measure}{items}中，约{near}{measure}判对或只差一级，{far}{measure}相差更多，{silent}{measure}未判定。
  unknown: 每种判定都核查过之后，才能知道错判的幅度。
  direction: 错判之中，偏高的占{share}{range}，其余偏低。
  lean:
    high: "**模型倾向于判高，**这不是偶然波动能解释的。"
    low: "**模型倾向于判低，**这不是偶然波动能解释的。"
    unclear: 这还不足以说明模型偏向哪一边。
  step:
    right: 判对
    high: 高了{n}级
    low: 低了{n}级
  or_more:
    high: 高了{n}级或以上
    low: 低了{n}级或以上
  weighted: 比例已加权，数量未加权。
  note: 偏差各项的比例按全部{items}计算；平均级差和加权Kappa不含未判定的。相邻等级之间的距离视为相等。

subject:
  accuracy_by_parent: 大类判对的比例
  within_one: 判对或只差一级的比例
  far_off: 相差两级或以上的比例
  too_high: 判得偏高的比例
  too_low: 判得偏低的比例
  mean_steps: 平均相差的级数
  kappa_linear: 扣除巧合后的一致程度（线性加权Kappa）
  kappa_quadratic: 扣除巧合后的一致程度（二次加权Kappa）

column:
  parent: 大类
  members: 所含类别
  members_trusted: 可采信类别
  precision_family: 判得准（精确率）
  recall_family: 找得全（召回率）
  step: 比真实等级高出的级数
  of_all: 占全部{items}的比例

heatmap:
  parents: 同一方框内的类别属于同一大类。
  bands: 每行、每列各是一个类别，标出的是大类的名称。方框内的错判仍在同一大类之中。

workbook:
  parents: 大类
  steps: 相差级数
