# Ranges, choices and defaults that depend on earlier inputs.
id: inputs
procedures:
  test:
    inputs:
      sides: {choices: [4, 6, 8], default: 6}
      target: {type: int, min: 2, max: sides, default: sides - 1}
      bet: {from: n for n in 1 to target where n % 2 == 1, default: 1}
    requires:
      - that: bet < 7
        else: A bet of {bet} is too rich.
    steps:
      won: if d(sides) >= target then bet else 0
examples:
  - run: test
    dice: [5]
    expect: {target: 5, won: 1}
  - run: test
    with: {sides: 8, target: 8, bet: 7}
    refused: true
