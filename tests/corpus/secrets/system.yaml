id: secrets
units:
  spy:
    given:
      nerve: {type: int, min: 1, max: 6, show: gm}
    state:
      code: {start: 0, min: 0, max: 12, show: sealed}
procedures:
  sneak:
    inputs: {spy: spy}
    steps:
      noise: d4
      stealth: hide(spy).total
      code: {is: d12, show: sealed}
      seen: {is: noise > stealth, show: public}
    outputs: [seen, noise, stealth]
    set:
      spy.code: code
    says: "{spy} is {if seen then 'seen' else 'not seen'}."
    whispers: Stealth was {stealth}.
  hide:
    helper: true
    inputs: {spy: spy}
    steps:
      total: spy.nerve + d6 - 4
    whispers: Nerve {spy.nerve}.
examples:
  - run: sneak
    with: {spy: mole}
    dice: [3, 2, 11]
    expect: {stealth: 2, seen: true, spy.code: 11}
