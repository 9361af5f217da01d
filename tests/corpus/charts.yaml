id: charts
charts:
  winds:
    - {speed: -1 or less, label: Behind, penalty: -1}
    - {speed: 0, label: Calm, penalty: 0}
    - {speed: 1-3, label: Breeze, penalty: 2}
    - {speed: 4+, label: Gale, penalty: 7}
  woods:
    - {wood: yew, price: 3}
    - {wood: ash, price: 2}
  bows:
    columns: {bow: text, bonus: int, heavy: bool, wood: key of woods}
    rows:
      - {bow: short, wood: yew}
      - {bow: long-bow, bonus: 2, heavy: true, wood: Ash}
add_rows:
  bows:
    - {bow: horn, bonus: 1, wood: ash}
procedures:
  shoot:
    inputs:
      bow: {type: bows, default: long-bow}
      speed: {type: int, min: -4, max: 6}
    steps:
      wind: winds[speed + d2 - 1]
      is_short: bow == short and short in bows
      price: woods[bow.wood].price
      heavy_bows: count(row.heavy for row in bows)
      score: bow.bonus + bows[horn].bonus - wind.penalty
examples:
  - run: shoot
    with: {speed: 3}
    dice: [2]
    expect: {wind: Gale, is_short: false, price: 2, heavy_bows: 1, score: -4}
  - run: shoot
    with: {bow: short, speed: -4}
    dice: [1]
    expect: {wind: Behind, is_short: true, score: 2}
