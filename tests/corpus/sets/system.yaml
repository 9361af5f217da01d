# Matched sets, with dice kept from an earlier round and a technique that adds ranks.
id: sets

charts:
  techniques:
    - {technique: palm, rank: 3, lowest_face: 6, highest_face: 8, cost: 4, cap: 7}

units:
  fighter:
    given:
      effort: {type: int, min: 1, max: 12}
      prana: {type: int, min: 0, max: 50, changes: true}
    state:
      focus: {type: pool of int, start: [], min: 0, max: 9}
      hand: {type: pool of int, start: [], min: 0, max: 9}

procedures:
  exert:
    inputs: {fighter: fighter}
    steps:
      hand: join(die % 10 for die in (fighter.effort)d10, fighter.focus)
      values: 10 * set.size + set.face for set in sets(hand)
      best: highest(values)
    set:
      fighter.hand: hand
      fighter.focus: []

  keep:
    inputs:
      fighter: fighter
      face: {from: "set.face for set in sets(fighter.hand)"}
    set:
      fighter.focus: join(fighter.focus, list(face))
      fighter.hand: without(fighter.hand, list(face))

  unleash:
    inputs:
      fighter: fighter
      technique: techniques
      face: {from: "set.face for set in sets(fighter.hand)"}
    requires:
      - that: face >= technique.lowest_face and face <= technique.highest_face
        else: "{technique} does not take {face}s."
      - that: fighter.prana >= technique.cost
        else: "{fighter} has too little Prana."
    steps:
      rank: min(count(die == face for die in fighter.hand) + technique.rank, technique.cap)
      value: 10 * rank + face
    set:
      fighter.prana: fighter.prana - technique.cost
      fighter.hand: die for die in fighter.hand where die != face

examples:
  - name: A kept 7 joins a rolled one, and the technique lifts the pair to 57
    run: exert
    with:
      fighter: {effort: 3, prana: 5}
    dice: [7, 3, 10]
    expect: {values: [17, 13, 10]}
    then:
      - run: keep
        with: {face: 7}
        expect: {fighter.focus: [7], fighter.hand: [0, 3]}
      - run: exert
        dice: [5, 7, 5]
        expect: {best: 27}
      - run: unleash
        with: {technique: palm, face: 5}
        refused: true
      - run: unleash
        with: {technique: palm, face: 7}
        expect: {value: 57, fighter.prana: 1, fighter.hand: [5, 5]}
