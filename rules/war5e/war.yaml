# Army against army.
extends: war5e

procedures:
  clash:
    name: Clash
    about: One minute of battle between two armies, which is ten rounds for heroes.
    inputs:
      a: {type: army, label: First army}
      b: {type: army, label: Second army}
      a_terrain:
        type: terrains
        default: open
        label: Ground that the first holds
        in_play: Ground held by {a}
      b_terrain:
        type: terrains
        default: open
        label: Ground that the second holds
        in_play: Ground held by {b}
      a_takes:
        type: effects
        default: effect_on(a, b.damage_type, b.magical_attacks)
        quiet: true
        label: Damage that the first takes
        in_play: Damage taken by {a}
      b_takes:
        type: effects
        default: effect_on(b, a.damage_type, a.magical_attacks)
        quiet: true
        label: Damage that the second takes
        in_play: Damage taken by {b}
    requires:
      - that: a.hp > 0
        else: "{a.name} {verb(a, 'has')} no hit points left."
      - that: b.hp > 0
        else: "{b.name} {verb(b, 'has')} no hit points left."
    steps:
      a_deals:
        is: taken(clash_damage(a, b.ac, b_terrain).damage, b_takes)
        label: First army deals
        in_play: "{a} {verb(a, 'deals')}"
      b_deals:
        is: taken(clash_damage(b, a.ac, a_terrain).damage, a_takes)
        label: Second army deals
        in_play: "{b} {verb(b, 'deals')}"
      winner:
        is: if a_deals > b_deals then "a" else if b_deals > a_deals then "b" else "none"
        quiet: true
      breaks:
        is: winner != "none" and not morale_test(if winner == "a" then b else a).held
        label: The loser breaks
      a_loses:
        is: min(a.hp, if breaks and winner == "b" then 2 * b_deals else b_deals)
        label: First army loses
        in_play: "{a} {verb(a, 'loses')}"
        show: public
      b_loses:
        is: min(b.hp, if breaks and winner == "a" then 2 * a_deals else a_deals)
        label: Second army loses
        in_play: "{b} {verb(b, 'loses')}"
        show: public
      a_scarring:
        is: scar(a, min(a_loses, b_deals), b.damage_type, max(0, a_loses - b_deals))
        quiet: true
      b_scarring:
        is: scar(b, min(b_loses, a_deals), a.damage_type, max(0, b_loses - a_deals))
        quiet: true
      a_falls: {is: a_loses == a.hp, show: public, quiet: true}
      b_falls: {is: b_loses == b.hp, show: public, quiet: true}
    outputs: [a_loses, b_loses, winner]
    set:
      a.hp: a.hp - a_loses
      b.hp: b.hp - b_loses
    says:
      - when: a_takes.effect != "normal"
        text: "The damage to {a.name} {verb(a, 'is')} changed: {a_takes}."
      - when: b_takes.effect != "normal"
        text: "The damage to {b.name} {verb(b, 'is')} changed: {b_takes}."
      - when: breaks
        text: >-
          {if winner == 'a' then b else a}
          {verb(if winner == 'a' then b else a, 'breaks, so its', 'break, so their')} losses are
          doubled.
      - "{a.name} {verb(a, 'loses')} {a_loses}, and {b.name} {verb(b, 'loses')} {b_loses}."
      - when: winner == "none"
        text: Neither side wins.
      - when: winner == "a" and not a_falls
        text: "{a.name} {verb(a, 'wins')}."
      - when: winner == "b" and not b_falls
        text: "{b.name} {verb(b, 'wins')}."
      - when: a_falls
        text: "{a.name} {verb(a, 'is')} destroyed."
      - when: b_falls
        text: "{b.name} {verb(b, 'is')} destroyed."
    whispers: >-
      {a.name} {verb(a, 'has')} {a.hp - a_loses} hit points, and {b.name} {verb(b, 'has')}
      {b.hp - b_loses}.
    chances:
      - {of: "{a} {verb(a, 'wins')} the clash", that: winner == "a"}
      - {of: "{b} {verb(b, 'wins')} the clash", that: winner == "b"}

  clash_damage:
    name: Clash damage
    about: What one side deals in a clash. The side that deals more wins.
    inputs:
      army: army
      ac: {type: armour_class, label: Target's AC}
      terrain: {type: terrains, default: open, label: Ground that the target holds}
    steps:
      hits: {is: "attack_roll(army.attack_bonus, ac).hits", quiet: true}
      stage: war_stages[1 + terrain.steps + count(not hits)]
      damage: army.war_chart[stage.stage]
    outputs: [damage, stage]
    says: "{stage}: {army.name} {verb(army, 'deals')} {damage}."
    dice_for: "{army}"

  fight_clash:
    name: Fight a clash
    inputs:
      battle: war
    steps:
      result:
        is: clash(battle.a, battle.b, battle.a_terrain, battle.b_terrain)
        label: The clash
      # An army that deals more, but is destroyed in doing so, has won nothing.
      victor:
        is: >-
          if (if result.winner == "a" then battle.a else battle.b).hp == 0 then "none"
          else result.winner
        show: public
        quiet: true
      a_stage: {is: battle.a_stage + count(victor == "a"), quiet: true}
      b_stage: {is: battle.b_stage + count(victor == "b"), quiet: true}
    set:
      - battle.rounds: battle.rounds + 1
        battle.a_stage: a_stage
        battle.b_stage: b_stage
      - when: battle.a_to_go > 0 and victor == "a"
        battle.a_to_go: battle.a_to_go - 1
        battle.settled: if battle.a_to_go == 1 then "a" else battle.settled
      - when: battle.b_to_go > 0 and victor == "b"
        battle.b_to_go: battle.b_to_go - 1
        battle.settled: if battle.b_to_go == 1 then "b" else battle.settled
    then:
      - run: recover(army)
        for: army in list(battle.a, battle.b) where can_recover(army)
    says:
      - when: result.winner == "none"
        text: Clash {battle.rounds + 1} is drawn.
      - when: result.winner != victor
        text: Clash {battle.rounds + 1} is the last.
      - when: victor == "a"
        text: "{battle.a} {verb(battle.a, 'wins')} clash {battle.rounds + 1}."
      - when: victor == "b"
        text: "{battle.b} {verb(battle.b, 'wins')} clash {battle.rounds + 1}."
      - when: victor == "a" and a_stage <= length(battle.a_objective)
        text: "{battle.a} {verb(battle.a, 'reaches')} the {battle.a_objective[a_stage]}."
      - when: victor == "b" and b_stage <= length(battle.b_objective)
        text: "{battle.b} {verb(battle.b, 'reaches')} the {battle.b_objective[b_stage]}."
    chances:
      - {of: "{battle.a} {verb(battle.a, 'wins')} the clash", that: victor == "a"}
      - {of: "{battle.b} {verb(battle.b, 'wins')} the clash", that: victor == "b"}

  begin_war:
    helper: true
    inputs: {battle: war}
    then: [refresh(battle.a), refresh(battle.b)]

  change_ground:
    name: Change ground
    inputs:
      battle: war
      a_terrain:
        type: terrains
        default: battle.a_terrain
        label: Ground that the first holds
        in_play: Ground held by {battle.a}
      b_terrain:
        type: terrains
        default: battle.b_terrain
        label: Ground that the second holds
        in_play: Ground held by {battle.b}
    set:
      battle.a_terrain: a_terrain
      battle.b_terrain: b_terrain
    says: "Ground: {a_terrain} for {battle.a.name}, {b_terrain} for {battle.b.name}."

  end_war:
    name: End the war
    about: For a surrender, a retreat or a truce.
    inputs:
      battle: war
      victor:
        choices: [none, a, b]
        label: Who holds the field
        choice_label: >-
          {if victor == "a" then battle.a.name else if victor == "b" then battle.b.name
          else "Neither side"}
    set:
      battle.settled: victor
    says: The war ends after {plural(battle.rounds, "clash", "clashes")}.

battles:
  war:
    about: Two armies clash until one has no hit points, or takes the last stage of its objective.
    given:
      a: {type: army, label: First army}
      b: {type: army, label: Second army}
      a_terrain:
        type: terrains
        default: open
        changes: true
        label: Ground that the first holds
        in_play: Ground held by {a}
      b_terrain:
        type: terrains
        default: open
        changes: true
        label: Ground that the second holds
        in_play: Ground held by {b}
      a_objective:
        type: list of text
        default: []
        label: First army's objective, stage by stage
        in_play: Objective of {a}, stage by stage
        about: For example wall, gate, courtyard.
      b_objective:
        type: list of text
        default: []
        label: Second army's objective, stage by stage
        in_play: Objective of {b}, stage by stage
    state:
      rounds: {start: 0, min: 0, label: Clashes fought}
      a_stage: {start: 0, min: 0, label: Won by the first, in_play: "Clashes won by {a}"}
      b_stage: {start: 0, min: 0, label: Won by the second, in_play: "Clashes won by {b}"}
      # A battle that was saved without these counts from full strength.
      a_began: {start: if rounds == 0 then a.hp else a.max_hp, quiet: true}
      b_began: {start: if rounds == 0 then b.hp else b.max_hp, quiet: true}
      # Unlike the clashes won, these have few values, which keeps a forecast exact.
      a_to_go: {start: "max(0, length(a_objective) - a_stage)", min: 0, quiet: true}
      b_to_go: {start: "max(0, length(b_objective) - b_stage)", min: 0, quiet: true}
      settled:
        choices: [open, none, a, b]
        start: open
        quiet: true
        label: Winner by objective or agreement
    setup: begin_war
    phases:
      fighting: [fight_clash, change_ground, end_war]
    policy: fight_clash
    display:
      - note: "{plural(battle.rounds, 'clash', 'clashes')} fought"
      - group: ""
        with:
          - card: battle.a
            with:
              - {bar: Hit points, value: battle.a.hp, of: battle.a.max_hp, show: roughly}
              - note: "Ground: {battle.a_terrain}"
              - track: Objective
                value: battle.a_stage
                stages: battle.a_objective
                when: length(battle.a_objective) > 0
      - group: ""
        with:
          - card: battle.b
            with:
              - {bar: Hit points, value: battle.b.hp, of: battle.b.max_hp, show: roughly}
              - note: "Ground: {battle.b_terrain}"
              - track: Objective
                value: battle.b_stage
                stages: battle.b_objective
                when: length(battle.b_objective) > 0
      - line: "{battle.b}"
        when: stands(battle.a) and stands(battle.b) and battle.settled == open
        from: battle.a
        to: battle.b
      - line: "{battle.a}"
        when: stands(battle.a) and stands(battle.b) and battle.settled == open
        from: battle.b
        to: battle.a
    ends: battle.a.hp == 0 or battle.b.hp == 0 or battle.settled != open
    outputs:
      winner: >-
        if battle.settled == "a" or battle.b.hp == 0 and battle.a.hp > 0 then "a"
        else if battle.settled == "b" or battle.a.hp == 0 and battle.b.hp > 0 then "b"
        else "none"
      rounds: {is: battle.rounds, label: Clashes}
      a_loses: {is: "max(0, battle.a_began - battle.a.hp)", label: "{battle.a}: hit points lost"}
      b_loses: {is: "max(0, battle.b_began - battle.b.hp)", label: "{battle.b}: hit points lost"}

examples:
  - name: A war can be ended by a surrender
    run: war
    with: {a: horde-of-berserkers, b: town-guard}
    then:
      - {run: end_war, with: {victor: b}, expect: {over: true, winner: b, rounds: 0}}
