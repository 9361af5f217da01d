id: repeats
procedures:
  barrage:
    inputs:
      shots: {type: int, min: 0, max: 3}
    steps:
      hits: count(shot.hits for shot in repeat(shots, shoot(needs=3)))
  shoot:
    helper: true
    inputs:
      sides: {type: int, default: 4}
      needs: {type: int, default: sides}
    steps:
      hits: d(sides) >= needs
    says: "{if hits then 'Hit' else 'Miss'}."
examples:
  - run: barrage
    with: {shots: 3}
    dice: [3, 2, 4]
    expect: {hits: 2}
    chance: {hits == 0: 1/8}
