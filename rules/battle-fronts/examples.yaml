extends: battle-fronts

examples:
  - name: Four players and their enemy weigh in, and spare dice go to the first fronts
    run: weigh_in
    with: {players: 4, awards: [3, 2, 1, 3]}
    expect: {dice: 13, fronts: [4, 3, 3, 3]}
    then:
      - run: weigh_in
        with: {players: 4, awards: [1, 1, 2, 1]}
        expect: {dice: 9, fronts: [3, 2, 2, 2]}

  - name: 15 against 8 brings attrition
    run: engage
    with: {a_dice: 2, a_order: assault, b_dice: 2, b_order: assault}
    dice: [15, 3, 8, 2]
    expect: {a_worn: 0, b_worn: 1, a_lost: 0, b_lost: 0, flashpoint: false}

  - name: 16 against 8 takes the die too
    run: engage
    with: {a_dice: 2, a_order: assault, b_dice: 2, b_order: assault}
    dice: [16, 3, 8, 2]
    expect: {a_worn: 0, b_worn: 1, a_lost: 0, b_lost: 1, flashpoint: false}

  - name: 16 against 16 is a flashpoint
    run: engage
    with: {a_dice: 1, a_order: defend, b_dice: 1, b_order: defend}
    dice: [16, 16]
    expect: {a_worn: 0, b_worn: 0, a_lost: 0, b_lost: 0, flashpoint: true}
    chance: {flashpoint: 1/20, a_lost == 1: 1/4, b_lost == 1: 1/4}

  - name: A beaten order rolls d12s
    run: engage
    with: {a_dice: 1, a_order: assault, b_dice: 1, b_order: defend}
    chance: {a_best > 12: 0, b_best > 12: 2/5}

  - name: Modifiers come first, and a modified die is at least 1
    run: engage
    with:
      a_dice: 1
      a_order: defend
      a_attrition: 9
      b_dice: 1
      b_order: defend
      b_attrition: 5
      b_bonus: 4
    dice: [3, 2]
    expect: {a_best: 1, b_best: 1, flashpoint: true}

  - name: Morale at attrition 5, without a healer and with one
    run: morale
    with: {dice: 3, attrition: 5}
    dice: [4, 5, 20]
    expect: {withdrawn: 1, healed: 0}
    then:
      - run: morale
        with: {dice: 3, attrition: 5, healer: true}
        dice: [4, 5, 20]
        expect: {withdrawn: 1, healed: 2}

  - name: Healing stops at 0, and one die heals at most 1
    run: morale
    with: {dice: 3, attrition: 1, healer: true}
    dice: [20, 20, 1]
    expect: {withdrawn: 0, healed: 1}
    then:
      - run: morale
        with: {dice: 1, attrition: 20, healer: true}
        dice: [20]
        expect: {withdrawn: 0, healed: 1}

  - name: A battle from weigh-in to rout
    run: field
    with: {players: 2}
    then:
      - {run: argue, with: {award: 3, countered: 1}}
      - {run: argue, with: {award: 1}}
      - {run: argue, with: {award: 1}, refused: true}
      - {run: argue_for_enemy, with: {award: 2}}
      - run: deploy
        expect:
          front.dice for front in battle.ours: [3, 2]
          front.dice for front in battle.theirs: [2, 2]
      - {run: give_order, with: {front: Allied front 1, order: assault}}
      - {run: reveal, refused: true}
      - {run: give_order, with: {front: Allied front 2, order: defend}}
      - run: reveal
        dice: [3, 2]
        expect:
          front.order for front in battle.theirs: [manoeuvre, defend]
      # The first front doubles its foe, 16 against 8, and the second has a match at 11.
      - {run: fight, dice: [16, 2, 5, 8, 1, 11, 4, 11, 7]}
      - {run: choose_flashpoint, with: {front: Enemy front 2}, dice: [2]}
      - run: settle_flashpoint
        with: {won: true}
        expect:
          front.dice for front in battle.theirs: [1, 1]
          front.attrition for front in battle.theirs: [2, 1]
          over: false
      - run: roll_morale
        dice: [1, 1, 1, 1, 1, 2, 1]
        expect: {over: true, winner: heroes, rounds: 1, heroes_lose: 0, enemy_loses: 2}
