# A whole fight at the table: heroes, any number of armies, and a clash every tenth round.
extends: war5e

types:
  army_in_fight:
    type: army
    default: first(join(foes_left(battle), battle.armies))
    remember: true
    show: public
  army_with_special:
    from: >-
      each for each in battle.armies
      where each.hp > 0 and any(is_ready(special) for special in each.specials)
    show: public
  heroes_in_fight: {type: list of hero, least: 1, most: 12}

units:
  advance:
    name: Objective
    helper: true
    given:
      army: {type: army, quiet: true}
      stages: {type: list of text, changes: true}
    state:
      reached: {start: 0, min: 0, label: Stages reached}

battles:
  fight:
    name: Fight
    about: Heroes and armies on one field. More of either can arrive at any time.
    given:
      armies: {type: list of army, least: 1, changes: true}
      company: whole_party
      party:
        type: list of hero
        default: heroes_in(company)
        most: 12
        changes: true
      allies:
        type: list of army
        default: []
        changes: true
        about: Armies on the heroes' side. All the others are their foes.
    state:
      round: {start: 1, min: 1}
      last_clash: {start: 0, min: 0, label: Round of the last clash, quiet: true}
      xp: {start: 0, min: 0, label: XP earned}
      objectives: {type: list of advance, start: []}
      clashed: {type: list of army, start: [], label: Armies in the last clash, quiet: true}
      is_called_off: {start: false, quiet: true}
    setup: begin_fight
    phases:
      fighting:
        - strike_army
        - attack_heroes
        - shoot_at_heroes
        - special_on_heroes
        - next_round
        - armies_clash
        - army_uses_special
        - arrive
        - set_objective
        - call_off
    each_round: next_round
    players: {strike_army: battle.party}
    instead: {strike: strike_army}
    reminders:
      - when: >-
          battle.round // 10 > battle.last_clash // 10
          and (if length(battle.allies) > 0 then any(army.hp > 0 for army in battle.allies)
          else length(foes_left(battle)) > 1)
        text: A minute has passed, so any armies that are enemies are due to clash.
    display:
      - {track: "Round {battle.round}", value: (battle.round - 1) % 10 + 1, of: 10}
      - track: "Objective of {advance.army}"
        for: advance in battle.objectives
        value: advance.reached
        stages: advance.stages
      - group: Armies
        with:
          - card: army
            for: army in battle.armies where army not in battle.allies
            tap: strike_army
            with:
              - {bar: Hit points, value: army.hp, of: army.max_hp, show: roughly}
              - bar: To a morale test
                value: army.breaking_point - army.wounds % army.breaking_point
                of: army.breaking_point
                when: army.hp > 0
              - note: "{plural(army.ammunition, 'volley')} left"
                when: army.ammunition > 0
                show: gm
              - {button: Its turn, tap: attack_heroes, when: army.hp > 0}
      - group: "Heroes, with {battle.xp} XP"
        with:
          - card: army
            for: army in battle.allies
            with:
              - {bar: Hit points, value: army.hp, of: army.max_hp, show: roughly}
              - note: "{plural(army.ammunition, 'volley')} left"
                when: army.ammunition > 0
                show: gm
          - card: hero
            for: hero in battle.party
            with:
              - {bar: Hit points, value: hero.hp, of: "max(hero.hp, hero.max_hp)"}
              - {pips: Open fronts, value: hero.open_fronts, of: hero.size.fronts}
      - line: "{pair.hero}"
        for: >-
          pair in (record(army=army, hero=hero) for army in battle.armies for hero in battle.party
          where stands(army) and army not in battle.allies and is_engaged(hero))
        when: not battle.is_called_off
        from: pair.army
        to: pair.hero
      - line: "{pair.foe}"
        for: >-
          pair in (record(army=army, foe=foe) for army in battle.armies for foe in battle.armies
          where are_fighting(battle, army, foe))
        when: not battle.is_called_off
        from: pair.army
        to: pair.foe
    ends: battle.is_called_off or length(foes_left(battle)) == 0
    outputs:
      winner: >-
        if length(foes_left(battle)) == 0
        and length(battle.party) + length(battle.allies) + battle.xp > 0
        then "heroes" else "none"
      rounds: battle.round
      xp: {is: battle.xp, label: XP earned}

procedures:
  strike_army:
    name: A hero strikes
    inputs:
      battle: fight
      army: army_in_fight
      damage: {type: int, min: 0, max: 10000, about: The amount after any save.}
      area: {type: densities, default: none, label: "Density, for an area effect"}
      damage_type: type_of_blow
      magical: magic_of_blow
    requires:
      - that: army.hp > 0
        else: "{army.name} {verb(army, 'has')} no hit points left."
    steps:
      blow: {is: "strike(army, damage, area, damage_type, magical)", label: The blow}
      dealt: {is: blow.dealt, label: Damage dealt}
      # With the damage, this would give away the breaking point.
      carried:
        is: army.wounds % army.breaking_point
        label: Carried towards the next test
        show: gm
      xp: {is: battle.xp + blow.xp, label: XP in this fight}
    outputs: [dealt, blow, carried, xp]
    set:
      battle.xp: xp
    then: muster(battle, list(army), list())
    says:
      - "{army.name} {verb(army, 'is')} struck for {damage}."
      - when: caught(army, area) > 1
        text: "{area} ranks take {caught(army, area)} times that."
    chances: {of: A squad runs, that: blow.failed > 0, when: damage > 0}

  attack_heroes:
    name: The army's turn
    about: It attacks each of these heroes once. Their open fronts are remembered.
    inputs:
      battle: fight
      army: army_in_fight
      heroes:
        type: heroes_in_fight
        default: hero for hero in battle.party where is_engaged(hero)
    requires:
      - that: length(heroes) > 0
        else: Pick the heroes that it attacks.
      - that: army.hp > 0
        else: "{army.name} {verb(army, 'has')} no hit points left."
    then:
      - threaten_all(army, distinct(heroes), army.members)
      - muster(battle, list(army), heroes)
    says: "{army.name} {verb(army, 'attacks')}."
    chances:
      of: "{heroes[place]} is hurt"
      for: place in 1 to length(heroes)
      that: >-
        mass_attack(melee(army), heroes[place].ac,
        min(heroes[place].open_fronts, heroes[place].size.fronts),
        share_of(army.members, place, length(heroes))) > 0

  threaten_all:
    helper: true
    inputs: {army: army, heroes: list of hero, members: int}
    then:
      - run: threaten(army, heroes[place], share_of(members, place, length(heroes)))
        for: place in 1 to length(heroes)

  threaten:
    helper: true
    inputs: {army: army, hero: hero, attackers: int}
    steps:
      fronts: min(hero.open_fronts, hero.size.fronts)
      damage: mass_attack(melee(army), hero.ac, fronts, attackers)
    says: "{hero} (AC {hero.ac}, {plural(fronts, 'front')}): {harm(damage)}."
    offers:
      when: damage > 0
      unit: hero
      damage: damage
      type: army.damage_type
    dice_for: "{army} on {hero}"

  shoot_at_heroes:
    name: The army shoots
    about: One volley at each of these heroes, for 1 ammunition in all. Their cover is remembered.
    inputs:
      battle: fight
      army: army_in_fight
      heroes:
        type: heroes_in_fight
        default: hero for hero in battle.party where hero.hp > 0
    requires:
      - that: any(other.hp > 0 and can_shoot(other) for other in battle.armies)
        else: No army here has any ammunition left.
      - that: length(heroes) > 0
        else: Pick the heroes that it shoots at.
      - that: army.hp > 0 and can_shoot(army)
        else: >-
          {army.name} {verb(army, 'has')} no {if army.hp == 0 then 'hit points' else 'ammunition'}
          left.
    then:
      - shoot_at_all(army, distinct(heroes), army.members)
      - muster(battle, list(army), heroes)
    says: "{army.name} {verb(army, 'looses')} a volley."
    whispers:
      - when: army.needs_ammunition
        text: "{plural(army.ammunition - 1, 'volley')} left."
    chances:
      of: "{heroes[place]} is hurt"
      for: place in 1 to length(heroes)
      that: >-
        mass_attack(ranged(army), heroes[place].ac, heroes[place].cover.open_fronts,
        share_of(army.members, place, length(heroes))) > 0

  shoot_at_all:
    helper: true
    inputs: {army: army, heroes: list of hero, members: int}
    set:
      army.ammunition: after_volley(army)
    then:
      - run: shoot_at(army, heroes[place], share_of(members, place, length(heroes)))
        for: place in 1 to length(heroes)

  shoot_at:
    helper: true
    inputs: {army: army, hero: hero, attackers: int}
    steps:
      damage: mass_attack(ranged(army), hero.ac, hero.cover.open_fronts, attackers)
    says: "{hero} (AC {hero.ac}, {hero.cover}): {harm(damage)}."
    offers:
      when: damage > 0
      unit: hero
      damage: damage
      type: army.ranged_damage_type
    dice_for: "{army} on {hero}"

  harm:
    inputs: {damage: int}
    gives: if damage > 0 then "{damage} damage" else "unhurt"

  special_on_heroes:
    name: The army uses a special
    about: A breath, a spell or the like. The heroes make their own saves.
    inputs:
      battle: fight
      army: army_with_special
      special: {from: each for each in army.specials where is_ready(each), show: public}
      heroes: {type: heroes_in_fight, label: Heroes whom it catches}
    then:
      - catch_heroes(army, special, distinct(heroes))
      - muster(battle, list(army), heroes)

  catch_heroes:
    helper: true
    inputs: {army: army, special: special, heroes: list of hero}
    then: use_special(army, special)
    offers:
      - for: hero in heroes
        unit: hero
        damage: special.damage
        type: special.damage_type

  next_round:
    inputs: {battle: fight}
    set:
      battle.round: battle.round + 1
    then:
      - run: recover(army)
        for: army in battle.armies where can_recover(army)
    says: Round {battle.round + 1} begins.

  armies_clash:
    name: Armies clash
    inputs:
      battle: fight
      a: {from: army for army in battle.armies where army.hp > 0, label: First army}
      b: {from: army for army in battle.armies where army.hp > 0 and army != a, label: Second army}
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
    requires:
      - that: count(army.hp > 0 for army in battle.armies) > 1
        else: A clash needs two armies.
    steps:
      result: {is: "clash(a, b, a_terrain, b_terrain)", label: The clash}
    set:
      battle.last_clash: battle.round
      battle.clashed: list(a, b)
    then:
      - run: press_on(objective)
        for: objective in battle.objectives
        when: result.winner != "none" and objective.army == (if result.winner == "a" then a else b)
    chances:
      - {of: "{a} {verb(a, 'wins')} the clash", that: result.winner == "a"}
      - {of: "{b} {verb(b, 'wins')} the clash", that: result.winner == "b"}

  army_uses_special:
    name: A special on an army
    inputs:
      battle: fight
      army: army_with_special
      special: {from: each for each in army.specials where is_ready(each), show: public}
      target:
        from: each for each in battle.armies where each.hp > 0 and each != army
        show: public
        choice_label: "{target}{chance_to_save(target, special)}"
      area: {type: densities, default: target.density, label: Density where it lands}
    requires:
      - that: count(each.hp > 0 for each in battle.armies) > 1
        else: It needs another army to use it on.
    then: special_on_army(army, special, target, area)

  press_on:
    helper: true
    inputs: {objective: advance}
    steps:
      reached: min(objective.reached + 1, length(objective.stages))
    set:
      objective.reached: reached
    says:
      - when: reached > objective.reached
        text: "{objective.army} {verb(objective.army, 'reaches')} the {objective.stages[reached]}."

  arrive:
    name: More arrive
    about: Brings armies or heroes into the fight. A second copy of an army keeps its own count.
    inputs:
      battle: fight
      armies: {type: list of army, default: []}
      heroes: {type: list of hero, default: [], most: 12}
      are_allies: {type: bool, default: false, label: These armies are on the heroes' side}
    requires:
      - that: length(armies) + length(heroes) > 0
        else: Pick an army or a hero.
    set:
      when: are_allies
      battle.allies: distinct(join(battle.allies, armies))
    then: muster(battle, armies, heroes)
    says: >-
      Now on the field: {join(army.name for army in armies, hero.name for hero in heroes)}.

  set_objective:
    name: Name an objective
    about: Each clash that the army wins takes it one stage further.
    inputs:
      battle: fight
      army: {from: battle.armies}
      stages: {type: list of text, least: 1, most: 6, about: "For example wall, gate, courtyard."}
    requires:
      - that: all(stage != "" for stage in stages)
        else: Name each stage, such as wall, gate and courtyard.
    set:
      battle.objectives: >-
        join(other for other in battle.objectives where other.army != army,
        list(new advance(name="Objective of {army}", army=army, stages=stages)))
    says: "{army.name} {verb(army, 'makes')} for: {stages}."

  call_off:
    name: End the fight
    inputs: {battle: fight}
    set:
      battle.is_called_off: true
    says: The fight ends in round {battle.round}. The heroes earned {battle.xp} XP.

  begin_fight:
    helper: true
    inputs: {battle: fight}
    requires:
      - that: any(army not in battle.allies for army in battle.armies)
        else: At least one army must be against the heroes.
    set:
      battle.armies: distinct(join(battle.armies, battle.allies))
      battle.party: with_party(battle.company, battle.party)
    then:
      - {run: refresh(army), for: army in battle.armies}

  foes_left:
    inputs: {battle: fight}
    gives: army for army in battle.armies where army.hp > 0 and army not in battle.allies

  stands:
    inputs: {army: army}
    steps:
      # Anyone can see whether it is still on the field.
      is_left: {is: army.hp > 0, show: public}
    gives: is_left

  are_fighting:
    about: Whether one is with the heroes and the other against them, or the two clashed last.
    inputs: {battle: fight, army: army, foe: army}
    gives: >-
      army != foe and stands(army) and stands(foe)
      and (count(army in battle.allies, foe in battle.allies) == 1
      or army in battle.clashed and foe in battle.clashed)

  muster:
    about: Whoever takes part in an action is in the fight from then on.
    helper: true
    inputs: {battle: fight, armies: list of army, heroes: list of hero}
    set:
      battle.armies: distinct(join(battle.armies, armies))
      battle.party: distinct(join(battle.party, heroes))

examples:
  - name: A night's fight against the Horde
    run: fight
    with:
      armies: [horde-of-berserkers]
      party:
        - {name: Wizard, ac: 14, hp: 30, damage: 0, open_fronts: 2, cover: half}
        - {name: Paladin, ac: 18, hp: 50, damage: 0, open_fronts: 1}
    then:
      - run: strike_army
        with: {damage: 28, area: close}
        dice: [12, 7]
        expect: {army.hp: 760, battle.xp: 600}
      # Damage to heroes is offered, so their hit points stay as they were.
      - run: attack_heroes
        dice: [4, 15]
        expect:
          hero.hp for hero in battle.party: [30, 50]
      - run: shoot_at_heroes
        expect: {army.ammunition: 19}

  - name: The fight is won when the last foe falls, though an ally stands
    run: fight
    with: {armies: [horde-of-berserkers], allies: [town-guard]}
    then:
      - run: strike_army
        with: {damage: 1000}
        expect: {length(battle.armies): 2, over: true, winner: heroes}

  - name: An objective's stages need names
    run: fight
    with: {armies: [horde-of-berserkers]}
    then:
      - run: set_objective
        with: {army: Horde of Berserkers, stages: [wall, ""]}
        refused: true
