# A branch that is not taken rolls no dice.
id: logic
procedures:
  guard:
    inputs:
      alert: bool
      n: {type: int, min: 0, max: 4}
    steps:
      spots: alert and d6 > n
      flees: not alert or d4 == 1
      listed: n in list(1, 3) and n not in 2 to 4
      score: if spots then 2 else if flees != listed then 1 else 0
examples:
  - run: guard
    with: {alert: false, n: 1}
    expect: {spots: false, flees: true, listed: true, score: 0}
  - run: guard
    with: {alert: true, n: 3}
    dice: [3, 1]
    expect: {spots: false, flees: true, listed: false, score: 1}
