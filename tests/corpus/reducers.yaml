id: reducers
procedures:
  reduce:
    inputs:
      n: {type: int, min: 0, max: 4}
    steps:
      dice: (n)d4
      top: highest(dice)
      bottom: lowest(dice)
      top_two: highest(dice, 2)
      bottom_two: lowest(dice, 2)
      less_top: drop_highest(dice)
      less_two: drop_lowest(dice, 2)
      in_order: sorted(dice)
      some: any(die == 4 for die in dice)
      every: all(die > 1 for die in dice)
      faces: length(distinct(dice))
      size: length(dice)
      total: sum(dice)
examples:
  - run: reduce
    with: {n: 4}
    dice: [2, 4, 1, 2]
    expect:
      top: 4
      bottom: 1
      top_two: [4, 2]
      bottom_two: [1, 2]
      less_top: [1, 2, 2]
      less_two: [2, 4]
      in_order: [4, 2, 2, 1]
      some: true
      every: false
      faces: 3
      size: 4
      total: 9
  - name: Every reducer has a value for an empty pool
    run: reduce
    with: {n: 0}
    expect: {top: 0, bottom: 0, top_two: [], less_top: [], some: false, every: true, total: 0}
