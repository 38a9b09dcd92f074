# The fruit example, in Chinese. The PDF needs a CJK font, such as Noto Sans CJK.
title: 水果分拣机
language: zh
item: {one: 水果, many: 水果, measure: 个}

matrix:
  files: data/fruit.csv
  rows: predicted

classes:
  - {label: apple, name: 苹果}
  - {label: banana, name: 香蕉}
  - {label: pear, name: 梨}
  - {label: strawberry, name: 草莓}
