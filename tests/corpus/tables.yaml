id: tables
tables:
  weather:
    roll: 2d4
    rows:
      - {roll: 2-5, label: Clear, text: Nothing changes., delay: 0}
      - {roll: 6+, label: Storm, text: "Wait -- or [[1d6]] @{go}.", delay: 2}
  omens:
    made_up: true
    rows:
      - {label: Crows, weight: 3}
      - {label: Comet}
dice:
  luck:
    columns: {hits: int}
    rows:
      - {label: blank, weight: 2}
      - {label: hit, hits: 1}
      - {label: double, hits: 2}
procedures:
  march:
    steps:
      omen: roll(omens)
      days: 3 + sum(day.delay for day in roll(2, weather))
  gamble:
    inputs:
      n: {type: int, min: 0, max: 3}
    steps:
      faces: roll(n, luck)
      hits: sum(face.hits for face in faces)
examples:
  - run: march
    dice: [4, 1, 4, 3, 3]
    expect: {omen: Comet, days: 5}
    chance: {days == 7: 9/64}
  - run: gamble
    with: {n: 3}
    dice: [2, 4, 3]
    expect: {hits: 3}
