id: notation
procedures:
  ace:
    inputs:
      sides: {choices: [4, 6]}
    steps:
      total: d(sides)! + 1
  burst:
    steps:
      hits: count(die >= 5 for die in 2d4!)
  great_sword:
    steps:
      damage: 2d6r<3 + 3
  lucky:
    steps:
      hits: count(die >= 4 for die in 3d4r1)
  wild:
    steps:
      total: d4r1!
  ability:
    steps:
      score: 4d4kh3 + 0
      worst: 2d6r>5kl1 - 1
  fudge:
    inputs:
      skill: {type: int, min: 0, max: 2}
    steps:
      effort: 4dF + skill
  omens:
    steps:
      good: count(die == 1 for die in 2dF) + dF
  digits:
    steps:
      entry: d66
  deep:
    steps:
      entry: d666
  percent:
    steps:
      low: d% <= 5
      large: sum((1)d(66))
  # Each of these was a name before it was dice.
  names:
    inputs:
      d: {type: int, min: 3, max: 4}
      d6r: {type: int, min: 2, max: 3}
      df: {choices: [d6r1, plain]}
    steps:
      d4kh1: d%-2 + count(d6r<3, df == d6r1)
      total: d4kh1 + sum(dF for dF in 1 to 2) + record(d6r=1).d6r
examples:
  - run: ace
    with: {sides: 4}
    dice: [4, 4, 2]
    expect: {total: 11}
    chance: {total == 5: 0, total >= 6: 1/4, total == 10: 1/64}
  - name: It stops after 20 extra rolls
    run: ace
    with: {sides: 6}
    dice: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6]
    expect: {total: 127}
  - name: A die that explodes stays one die
    run: burst
    dice: [4, 4, 4, 1, 3]
    expect: {hits: 2}
  - name: The new face stands
    run: great_sword
    dice: [2, 3, 1]
    expect: {damage: 7}
    chance: {damage == 5: 1/324, damage == 15: 4/81}
  - run: lucky
    dice: [1, 4, 1, 4, 1]
    expect: {hits: 2}
    chance: {hits == 3: 125/4096}
  - name: Only the first roll is rolled again
    run: wild
    dice: [1, 4, 1]
    expect: {total: 5}
  - run: ability
    dice: [1, 4, 2, 3, 6, 4, 2]
    expect: {score: 9, worst: 1}
  - run: fudge
    with: {skill: 2}
    dice: [-1, 0, +1, -1]
    expect: {effort: 1}
    chance: {effort == 2: 19/81, effort == -2: 1/81}
  - run: omens
    dice: [1, 0, -1]
    expect: {good: 0}
  - run: digits
    dice: [3, 5]
    expect: {entry: 35}
    chance: {entry == 17: 0, entry == 21: 1/36}
  - run: deep
    dice: [6, 1, 2]
    expect: {entry: 612}
  - run: percent
    dice: [100, 60]
    expect: {low: false, large: 60}
  - run: names
    with: {d: 3, d6r: 2, df: d6r1}
    expect: {total: 5}
