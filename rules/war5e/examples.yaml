extends: war5e

examples:
  - name: Light armour, three fronts open and then two
    run: threat
    with: {army: horde-of-berserkers, ac: 14, open_fronts: 3}
    expect:
      damage: 12
      army.max_hp: 1000
      army.breaking_point: 50
      army.break_damage: 100
      army.total_xp: 2500
      army.war_chart: [400, 300, 200, 100, 0]
    then:
      - run: threat
        with: {ac: 14, open_fronts: 2}
        expect: {damage: 8}

  - name: Moderate and heavy armour, three fronts open
    run: threat
    with: {army: horde-of-berserkers, ac: 16, open_fronts: 3}
    expect: {damage: 8}
    then:
      - run: threat
        with: {ac: 20, open_fronts: 3}
        expect: {damage: 4}

  - name: The step with advantage
    run: threat
    with: {army: horde-of-berserkers, ac: 18, open_fronts: 1}
    dice: [4, 15]
    expect: {damage: 4}
    chance: {damage == 4: 51/100}

  - name: The plain attack misses
    run: threat
    with: {army: horde-of-berserkers, ac: 20, open_fronts: 1}
    dice: [16]
    expect: {damage: 0}

  - name: A natural 20 hits any armour
    run: threat
    with: {army: horde-of-berserkers, ac: 30, open_fronts: 1}
    dice: [20]
    expect: {damage: 4}

  - name: An unengaged hero
    run: threat
    with: {army: horde-of-berserkers, ac: 20, open_fronts: 0}
    expect: {damage: 0}

  - name: A Huge creature
    run: threat
    with: {army: horde-of-berserkers, ac: 17, open_fronts: 6}
    expect: {damage: 16}

  - name: Armour bands that follow a bonus of +5
    options: {shift_armour: true}
    run: threat
    with: {army: horde-of-berserkers, army.attack_bonus: 5, ac: 17, open_fronts: 3}
    expect: {damage: 12}

  - name: A volley into half cover
    run: volley
    with: {army: horde-of-berserkers, ac: 14, cover: half}
    expect: {damage: 8, army.ammunition: 19}

  - name: The last volley strikes two heroes
    run: volley
    with: {army: horde-of-berserkers, army.ammunition: 1, ac: 14, cover: full}
    expect: {damage: 0, army.ammunition: 0}
    then:
      - run: volley
        with: {ac: 14, cover: none, same_volley: true}
        expect: {damage: 12, army.ammunition: 0}
      - run: volley
        with: {ac: 14, cover: none}
        refused: true

  - name: A strike that reaches the breaking point
    run: strike
    with: {army: horde-of-berserkers, damage: 50}
    dice: [10]
    expect: {tests: 1, failed: 0, hp: 950, xp: 125}

  - name: XP remainders carry over
    run: strike
    with: {army: horde-of-berserkers, damage: 15}
    expect: {xp: 25}
    then:
      - run: strike
        with: {damage: 15}
        expect: {xp: 50}

  - name: A fireball on close ranks
    run: strike
    with: {army: horde-of-berserkers, damage: 28, area: close}
    dice: [12, 7]
    expect: {dealt: 140, tests: 2, failed: 1, hp: 760, xp: 600, casualties: 24}

  - name: Damage adds up to the breaking point
    run: strike
    with: {army: horde-of-berserkers, damage: 30}
    expect: {tests: 0, xp: 75}
    then:
      - run: strike
        with: {damage: 30}
        dice: [10]
        expect: {tests: 1, failed: 0, hp: 940, xp: 75}

  - name: A killing blow calls for no tests
    run: strike
    with: {army: horde-of-berserkers, army.hp: 120, damage: 200}
    expect: {tests: 0, hp: 0, xp: 300}

  - name: An inspired army tests with advantage, and a shaken one with disadvantage
    run: morale_test
    with: {army: horde-of-berserkers, army.morale: inspired}
    dice: [3, 10]
    expect: {held: true}
    then:
      - run: morale_test
        with: {army: horde-of-berserkers, army.morale: shaken}
        dice: [3, 10]
        expect: {held: false}

  - name: Twice the members, twice the war chart
    run: clash_damage
    with: {army: horde-of-berserkers, army.members: 200, ac: 12}
    dice: [9]
    expect:
      damage: 800
      army.war_chart: [800, 600, 400, 200, 0]

  - name: A drawn clash
    run: clash
    with: {a: horde-of-berserkers, b: horde-of-berserkers, b_terrain: soft}
    dice: [9, 8]
    expect: {a_loses: 300, b_loses: 300, winner: none}

  - name: An assault on ramparts breaks
    run: clash
    with: {a: horde-of-berserkers, b: horde-of-berserkers, b_terrain: fortified}
    dice: [2, 15, 3]
    expect: {a_loses: 800, b_loses: 0, winner: b, a.hp: 200, b.hp: 1000}

  - name: A war to its end
    run: war
    with:
      a: horde-of-berserkers
      b: horde-of-berserkers
      b_terrain: fortified
      b_objective: [ditch, camp]
    then:
      - run: fight_clash
        dice: [2, 15, 3]
        expect: {battle.a.hp: 200, battle.b_stage: 1, over: false}
      - run: fight_clash
        dice: [9, 9, 10]
        expect: {over: true, winner: b, rounds: 2, b_loses: 100}
      - run: fight_clash
        refused: true
