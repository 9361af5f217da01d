# The Horde has 1,000 hit points and AC 12, hits that AC on a 9, and deals 400, 300, 200, 100 or 0.
# The Town Guard has 660 hit points and AC 16, and deals 240, 180, 120, 60 or 0.
extends: war5e

examples:
  - name: One against one is a clash, and the side that takes its last objective wins
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers], objective: [ford, mill]}
        - {name: Town, armies: [town-guard], ground: soft}
    then:
      # The Horde hits for 300 and the Guard misses for 180. The Guard then holds.
      - run: fight_minute
        dice: [13, 8, 10]
        expect:
          each.army.hp for each in battle.forces: [820, 360]
          side.reached for side in battle.sides: [1, 0]
          over: false
      - run: fight_minute
        dice: [12, 8, 10]
        expect: {over: true, winner: Raiders, rounds: 2}

  - name: Two against one, evenly and then as the GM says
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers]}
        - {name: Town, armies: [town-guard, peasant-levy]}
    then:
      # The Horde splits 400. It takes 240 and 600, so it tests morale, and holds.
      - run: fight_minute
        dice: [20, 20, 20, 10]
        expect:
          each.army.hp for each in battle.forces: [160, 460, 1000]
      - run: share_blows
        with: {force: Horde of Berserkers, shares: [Town Guard]}
      - run: fight_minute
        dice: [20, 20, 20, 10, 10]
        expect:
          each.army.hp for each in battle.forces: [0, 60, 1000]
          winner: Town

  - name: Allies are no targets, and orders are remembered
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers], ground: hard, holds_for: 2}
        - {name: Town, armies: [town-guard, ballistae]}
    then:
      - run: give_orders
        with: {force: Horde of Berserkers, order: shoot, target: Ballistae}
        expect:
          each.name for each in enemies_of(battle, battle.sides[2]): [Horde of Berserkers]
      - run: give_orders
        with: {force: Town Guard, order: hold, target: Horde of Berserkers}
      # The Horde's miss is 300, which is more than the ballistae have. They deal half of 72.
      - run: fight_minute
        dice: [2, 6]
        expect:
          each.army.hp for each in battle.forces: [964, 660, 0]
          force.army.ammunition for force in battle.forces: [19, 2, 19]
      # Its target is gone, so it picks the Guard, and has then held out.
      - run: fight_minute
        dice: [13]
        expect:
          each.army.hp for each in battle.forces: [964, 260, 0]
          winner: Raiders

  - name: A wall shelters until it falls, and only engines can harm it
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers, catapults], objective: [wall, keep]}
        - name: Town
          armies: [town-guard]
          walls: [{name: Wall, ac: 17, hp: 100, threshold: 20}]
    then:
      # The Horde deals a quarter and takes 240. The catapults hit the wall for 60.
      - run: fight_minute
        dice: [13, 9, 10, 12]
        expect:
          each.army.hp for each in battle.forces: [760, 200, 560]
          battle.sides[2].walls[1].hp: 40
      - run: fight_minute
        dice: [13, 9, 10, 11]
        expect:
          battle.sides[2].walls[1].hp: 0
      # Now the Horde deals 400 and the catapults 60, at the Guard.
      - run: fight_minute
        dice: [13, 12, 9, 10]
        expect:
          each.army.hp for each in battle.forces: [280, 200, 0]
          winner: Raiders

  - name: A leader inspires, and a leader's fall costs a squad
    run: siege
    with:
      sides:
        - name: Raiders
          armies: [horde-of-berserkers]
          leaders: [{name: Chief, leads: Horde of Berserkers, hp: 20}]
        - {name: Heroes, party: the-lantern-company}
    then:
      # One test, with advantage.
      - run: strike_force
        with: {hero: Brother Tam, force: Horde of Berserkers, damage: 80}
        dice: [3, 10]
        expect: {force.army.hp: 920, "reward(battle.sides[2]).xp": 50}
      - run: tend_hero
        with: {hero: Chief, hp: 0}
        dice: [9]
        expect:
          battle.forces[1].army.hp: 820
          tally(battle.forces[1]).dead: 8
          tally(battle.forces[1]).fled: 10
          tally(battle.forces[1]).standing: 82
          hero_falls: false

  - name: Heroes who are left to the minute fight one round
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers]}
        - {name: Heroes, heroes: [{name: Wizard, ac: 12, hp: 12, damage: 30}]}
    then:
      - run: fight_minute
        expect:
          battle.forces[1].army.hp: 970
          hero_falls: true
          winner: Raiders

  - name: An army arrives in its minute, and a side that is still to come has not lost
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers]}
        - {name: Town, arrivals: [{army: town-guard, minute: 2}]}
    expect:
      each.name for each in fighting_forces(battle): [Horde of Berserkers]
    then:
      - run: fight_minute
        expect:
          each.name for each in fighting_forces(battle): [Horde of Berserkers, Town Guard]
          over: false
      - run: reinforce
        with: {side: Town, armies: [ballistae]}
      - run: withdraw
        with: {force: Town Guard}
        expect: {over: false}
      - run: withdraw
        with: {force: Ballistae}
        expect: {winner: Raiders}

  - name: A detachment takes its share of the strength, and brings it back
    run: siege
    with:
      sides:
        - {name: Raiders, armies: [horde-of-berserkers]}
        - {name: Town, armies: [town-guard]}
    then:
      - run: split_force
        with: {force: Horde of Berserkers, members: 25, name: Scouts}
      - run: give_orders
        with: {force: Scouts, order: hold}
      # Three quarters of the Horde deal 300.
      - run: fight_minute
        dice: [13, 9, 10]
        expect:
          each.army.hp for each in battle.forces: [510, 360, 250]
      - run: merge_forces
        with: {force: Horde of Berserkers, other: Scouts}
        expect:
          each.army.hp for each in battle.forces: [760, 360]
          battle.forces[1].members: 100
          tally(battle.forces[1]).dead: 24

  - name: A side cannot be empty
    run: siege
    with:
      sides: [{name: Raiders, armies: [horde-of-berserkers]}, {name: Town}]
    refused: true
