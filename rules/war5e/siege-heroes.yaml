# Heroes in a battle with sides: round by round, or left to the minute.
extends: war5e

types:
  hero_in_siege: {from: hero for side in battle.sides for hero in heroes_of(side)}
  foes_of_force:
    type: list of hero
    from: heroes_against(battle, force)
    least: 1
    most: 12
    show: public

procedures:
  heroes_of:
    inputs: {side: side}
    gives: join(side.company, side.chiefs)

  side_of:
    inputs: {battle: siege, hero: hero}
    gives: first(side for side in battle.sides where hero in heroes_of(side))

  heroes_against:
    inputs: {battle: siege, force: force}
    gives: >-
      hero for side in battle.sides where side != force.side for hero in heroes_of(side)
      where hero.hp > 0

  heroes_fight:
    about: The heroes' part of a minute. With no army of their own, they face the largest enemy.
    helper: true
    inputs: {battle: siege, side: side, deeds: list of deed_of}
    steps:
      engaged: hero for hero in heroes_of(side) where is_engaged(hero)
      ours: deed for deed in deeds where deed.plan.force.side == side
      opponents: foe for deed in ours for foe in deed.opponents
      foes: >-
        if length(engaged) == 0 then list()
        else if length(ours) == 0 then enemies_of(battle, side)
        else (foe for foe in opponents where foe.army.hp > 0 by foe.army.hp)
    then:
      - {run: "exchange_blows(side, engaged, foes[1])", when: length(foes) > 0, show: public}

  exchange_blows:
    helper: true
    inputs: {side: side, heroes: list of hero, foe: force}
    then:
      - run: hero_blow(side, foe, sum(hero.damage for hero in heroes), densities[none], "", false)
        show: public
      - run: attack_hero(foe.army, heroes[place], share_of(foe.members, place, length(heroes)))
        for: place in 1 to length(heroes) where foe.army.hp > 0
        show: public
    says: "{heroes} against {foe}:"

  hero_blow:
    about: As `strike`, but with the army's leader, and counting those who run.
    helper: true
    inputs: {side: side, force: force, damage: int, area: densities, type: text, is_magical: bool}
    steps:
      army: force.army
      dealt: {is: "blow_on(army, damage, area, type, is_magical)", show: public}
      failed:
        is: count(not held for held in repeat(tests_due(army, dealt), holds(force)))
        show: public
      lost: {is: "min(dealt + failed * army.break_damage, army.hp)", show: public}
      is_destroyed: {is: lost == army.hp, show: public}
    set:
      army.hp: army.hp - lost
      army.wounds: army.wounds + dealt
      army.losses: army.losses + lost
      force.fled: force.fled + lost - dealt
      side.xp: side.xp + (if length(side.company) > 0 then xp_for(army, lost) else 0)
    then:
      - {run: "scar(army, dealt, type, lost - dealt)", when: army.regeneration > 0}
    says:
      - "{force}: {dealt} damage{if lost > dealt then ', and {lost - dealt} more who ran' else ''}."
      - {when: is_destroyed, text: That army is destroyed.}

  strike_force:
    name: A hero strikes
    inputs:
      battle: siege
      hero:
        from: >-
          each for side in battle.sides where length(enemies_of(battle, side)) > 0
          for each in heroes_of(side) where each.hp > 0
        show: public
      force: {type: force_in_siege, from: "enemies_of(battle, side_of(battle, hero))"}
      damage: {type: int, min: 0, max: 10000, default: hero.damage, about: After any save.}
      area: {type: densities, default: none, label: "Density, for an area effect"}
      damage_type: type_of_blow
      magical: magic_of_blow
    set:
      battle.heroes_have_fought: true
    then:
      - run: hero_blow(side_of(battle, hero), force, damage, area, damage_type, magical)
        show: public
      - settle(battle)
    says: "{hero} strikes."
    chances:
      of: A squad runs
      that: >-
        not all(repeat(tests_due(force.army, blow_on(force.army, damage, area, damage_type, magical)),
        holds(force)))

  strike_wall:
    name: A hero strikes a wall
    inputs:
      battle: siege
      wall: {from: each for side in battle.sides for each in side.walls where each.hp > 0}
      damage: {type: int, min: 0, max: 10000}
    then:
      - {run: "damage_wall(wall, damage)", when: damage >= wall.threshold}
    says:
      - {when: damage >= wall.threshold, text: "{wall} {verb(wall, 'takes')} {damage} damage."}
      - {when: damage < wall.threshold, text: "{wall} {verb(wall, 'is')} unharmed."}

  force_attacks_heroes:
    name: An army attacks heroes
    about: One round's attack or volley, on each of these heroes.
    inputs:
      battle: siege
      force:
        type: force_in_siege
        from: >-
          each for each in fighting_forces(battle) where length(heroes_against(battle, each)) > 0
      heroes: {type: foes_of_force, default: "heroes_against(battle, force)"}
      is_volley: {type: bool, default: force.army.damage == 0, label: With a volley}
    requires:
      - that: can_shoot(force.army) or not is_volley
        else: "{force} {verb(force.army, 'has')} no ammunition left."
    set:
      battle.heroes_have_fought: true
    then:
      - {run: "shoot_at_all(force.army, distinct(heroes), force.members)", when: is_volley}
      - {run: "threaten_all(force.army, distinct(heroes), force.members)", when: not is_volley}
    says: "{if is_volley then 'A volley' else 'An attack'} from {force}."
    chances:
      of: "{heroes[place]} is hurt"
      for: place in 1 to length(heroes)
      that: >-
        mass_attack(if is_volley then ranged(force.army) else melee(force.army), heroes[place].ac,
        if is_volley then heroes[place].cover.open_fronts
        else min(heroes[place].open_fronts, heroes[place].size.fronts),
        share_of(force.members, place, length(heroes))) > 0

  force_uses_special:
    name: A special on heroes
    about: A breath, a spell or the like. The heroes make their own saves.
    inputs:
      battle: siege
      force:
        type: force_in_siege
        from: >-
          each for each in fighting_forces(battle) where length(heroes_against(battle, each)) > 0
          and any(is_ready(special) for special in each.army.specials)
      special: {from: each for each in force.army.specials where is_ready(each), show: public}
      heroes: {type: foes_of_force, label: Heroes whom it catches}
    set:
      battle.heroes_have_fought: true
    then: catch_heroes(force.army, special, distinct(heroes))

  next_hero_round:
    name: Next round for heroes
    about: Armies regenerate and roll to recharge. Fight a minute after every tenth round.
    inputs: {battle: siege}
    set:
      battle.heroes_have_fought: true
      battle.hero_rounds: battle.hero_rounds + 1
    then:
      - run: recover(force.army)
        for: force in fighting_forces(battle) where can_recover(force.army)
        show: public
      - settle(battle)
    says: Round {battle.hero_rounds + 1} of this minute is over.

  tend_hero:
    name: Move, wound or heal a hero
    about: Or a leader.
    inputs:
      battle: siege
      hero: hero_in_siege
      hp: {type: hero_hp, default: hero.hp}
      open_fronts: {type: hero_fronts, max: hero.size.fronts, default: hero.open_fronts}
    set:
      hero.open_fronts: open_fronts
      hero.hp: hp
    then: settle(battle)
    says: "{hero} has {plural(hp, 'hit point')} and {plural(open_fronts, 'open front')}."

  take_lead:
    name: Lead an army
    about: The army is inspired for as long as its leader stands.
    inputs:
      battle: siege
      hero:
        from: >-
          each for side in battle.sides
          where any(force.side == side for force in fighting_forces(battle))
          for each in heroes_of(side) where each.hp > 0
        show: public
      force:
        type: force_in_siege
        from: each for each in fighting_forces(battle) where each.side == side_of(battle, hero)
    set:
      - for: other in battle.forces
        other.leader: if other == force then list(hero) else without(other.leader, list(hero))
    says: "{hero} now leads {force}."
    chances:
      of: Led, it passes a morale test
      that: morale_roll(inspired) + force.army.wisdom_save >= options.morale_dc
