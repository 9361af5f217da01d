format: 1
id: hit-wound-save
name: Iron Volley
about: Each attack rolls to hit, each hit rolls to wound, and each wound can be saved.

types:
  target_number: {type: int, min: 2, max: 6, default: 4}
  rating: {type: int, min: 1, max: 10, default: 4}

charts:
  wounding:
    about: By strength less toughness.
    rows:
      - {edge: -2 or less, needs: 6}
      - {edge: -1, needs: 5}
      - {edge: 0, needs: 4}
      - {edge: 1, needs: 3}
      - {edge: 2+, needs: 2}

procedures:
  volley:
    inputs:
      attacks: {type: int, min: 1, max: 40}
      skill: {label: Hits on, type: target_number}
      drilled: {label: Roll ones to hit again, type: bool, default: false}
      strength: rating
      toughness: rating
      save: {label: Saves on, type: int, min: 2, max: 7, default: 5, about: 7 is no save.}
    steps:
      hits: >-
        if drilled then count(die >= skill for die in (attacks)d6r1)
        else count(die >= skill for die in (attacks)d6)
      wounds: count(die >= wounding[strength - toughness].needs for die in (hits)d6)
      slain: count(die < save for die in (wounds)d6)
    says: '{plural(hits, "hit")}, {plural(wounds, "wound")}, {slain} slain.'

examples:
  - name: The 1 is rolled again, and becomes a 5
    run: volley
    with: {attacks: 3, drilled: true}
    dice: [1, 4, 2, 5, 6, 3, 2]
    expect: {hits: 2, wounds: 1, slain: 1}
  - run: volley
    with: {attacks: 1}
    chance: {slain == 1: 1/6}
