id: dice
procedures:
  total:
    steps:
      total: 2d4 + d6 - 1
  computed:
    inputs:
      count: {type: int, min: -1, max: 3}
      sides: {choices: [4, 6]}
    steps:
      hits: count(die >= 3 for die in (count)d(sides))
  chained:
    steps:
      total: sum((d3)d4)
examples:
  - run: total
    dice: [1, 4, 6]
    expect: {total: 10}
  - run: computed
    with: {count: 3, sides: 4}
    dice: [3, 2, 4]
    expect: {hits: 2}
    chance: {hits == 3: 1/8}
  - run: computed
    with: {count: -1, sides: 6}
    expect: {hits: 0}
  - run: chained
    dice: [2, 4, 3]
    expect: {total: 7}
