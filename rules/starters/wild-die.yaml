format: 1
id: wild-die
name: Long Odds
about: Roll a trait die and a wild die, and keep the better. Both explode.

options:
  margin: {type: int, min: 2, max: 10, default: 4, about: Each full margin over the target is a feat.}

tables:
  mishaps:
    about: Roll when both dice show 1.
    roll: d6
    rows:
      - {roll: 1-3, label: Stumble, text: "Lose {d4} paces."}
      - {roll: 4-5, label: Dropped, text: "Your weapon lands {2d6} feet away."}
      - {roll: 6, label: Exposed, text: The next attack on you has +2.}

procedures:
  test:
    name: Trait test
    inputs:
      trait: {label: Trait die, choices: [4, 6, 8, 10, 12]}
      bonus: {type: int, min: -6, max: 6, default: 0}
      target: {type: int, min: 2, max: 20, default: 4}
    steps:
      better: {label: Better die, is: "max(d(trait)!, d6!)"}
      over: {is: better + bonus - target, quiet: true}
      successes: if better == 1 or over < 0 then 0 else 1 + over // options.margin
    outputs: [successes, better]
    says:
      - {when: better == 1, text: Both dice show 1. Roll on Mishaps.}
      - {when: better > 1 and successes == 0, text: It fails.}
      - {when: successes == 1, text: It succeeds.}
      - {when: successes > 1, text: 'It succeeds, with {plural(successes - 1, "feat")}.'}

examples:
  - name: The d8 explodes, for 13
    run: test
    with: {trait: 8}
    dice: [8, 5, 2]
    expect: {better: 13, successes: 3}
