# Changes to a battle with sides while it is played.
extends: war5e

procedures:
  add_side:
    name: Add a side
    inputs:
      battle: siege
      name: {type: text, label: Name of the side}
      armies: {type: list of army, default: []}
      party: {type: list of party, default: [], most: 1}
      heroes: {type: list of hero, default: [], most: 12}
      ground: {type: terrains, default: open, label: Ground that it holds}
      objective: objective_stages
      holds_for: {type: last_minute, label: Minutes to hold out}
    requires:
      - that: length(battle.sides) < 6
        else: A battle has at most six sides.
      - that: name != "" and all(side.name != name for side in battle.sides)
        else: Give the side a name of its own.
    steps:
      side:
        is: >-
          new side(name=name, armies=armies, party=party, heroes=heroes, ground=ground,
          objective=objective, holds_for=holds_for)
        quiet: true
    set:
      battle.sides: join(battle.sides, list(side))
    then: deploy(battle, side)
    says: "A side joins the battle: {name}."

  reinforce:
    name: Add armies or heroes
    inputs:
      battle: siege
      side: {from: battle.sides}
      armies: {type: list of army, default: []}
      heroes: {type: list of hero, default: [], most: 12}
      delay: {type: last_minute, quiet: true, label: Minutes until the armies arrive}
    requires:
      - that: length(armies) + length(heroes) > 0
        else: Pick an army or a hero.
      - that: not any(hero in heroes_of(each) for each in battle.sides for hero in heroes)
        else: One of those heroes is in this battle already.
    steps:
      arrives: {is: if delay > 0 then battle.minutes + 1 + delay else 0, quiet: true}
    set:
      side.company: distinct(join(side.company, heroes))
    then:
      - run: enlist(battle, side, army, side.ground, arrives)
        for: army in armies
    says: >-
      {if delay > 0 then "On the way to" else "Joining"} {side}:
      {join(army.name for army in armies, hero.name for hero in heroes)}.

  withdraw:
    name: Withdraw or bring on an army
    about: An army on the field leaves it. One that has withdrawn, or is still to come, arrives now.
    inputs:
      battle: siege
      force: {type: force_in_siege, from: each for each in battle.forces where each.army.hp > 0}
    steps:
      leaves: {is: force.is_here, quiet: true}
    set:
      force.is_here: false
      force.side.armies: without(force.side.armies, list(force.army))
    then:
      - {run: take_field(force), when: not leaves}
      - settle(battle)
    says:
      - {when: leaves, text: "Withdrawn: {force}."}

  take_ground:
    name: Move an army
    inputs:
      battle: siege
      force: force_in_siege
      ground: {type: terrains, default: force.ground, label: Ground that it holds, show: public}
      walls:
        type: list of wall
        from: force.side.walls
        default: force.walls
        label: Walls that it is behind
        show: public
    set:
      force.ground: ground
      force.walls: distinct(walls)
    says: >-
      {force}: {ground} ground{if length(walls) > 0 then ", behind {distinct(walls)}" else ""}.

  split_force:
    name: Split an army
    inputs:
      battle: siege
      force:
        type: force_in_siege
        from: each for each in fighting_forces(battle) where most_to_detach(each) > 0
      members:
        type: int
        min: 1
        max: most_to_detach(force)
        default: divide_up(most_to_detach(force), 2)
        label: Members to detach
        show: public
      name: {type: text, default: "{force} detachment", label: Their name}
    requires:
      - that: name != "" and all(each.name != name for each in battle.forces)
        else: Give the detachment a name of its own.
    steps:
      army: {is: "army_like(force.army, name, members)", quiet: true, show: public}
      part:
        is: new force(name=name, army=army, side=force.side, ground=force.ground, walls=force.walls)
        quiet: true
    set:
      force.members: force.members - members
      force.army.hp: force.army.hp - army.hp
      force.army.scars: force.army.scars + army.hp
      force.began: max(0, force.began - army.hp)
      force.side.armies: join(force.side.armies, list(army))
      battle.forces: join(battle.forces, list(part))
    says: "{members} of {force} now fight as {name}."

  most_to_detach:
    inputs: {force: force}
    gives: min(force.members - 1, (force.army.hp - 1) // force.army.member_hp)

  merge_forces:
    name: Merge two armies
    inputs:
      battle: siege
      force:
        type: force_in_siege
        from: each for each in fighting_forces(battle) where length(kin_of(battle, each)) > 0
        label: Army that grows
      other: {type: force_in_siege, from: "kin_of(battle, force)", label: Army that joins it}
    steps:
      members: {is: force.members + other.members, quiet: true}
      hp: {is: force.army.hp + other.army.hp, quiet: true}
      # Parts of one army fit back into it.
      army:
        is: >-
          if members <= force.army.members and hp <= force.army.max_hp then force.army
          else army_like(force.army, force.name, members)
        quiet: true
      lasting: {is: lasting_loss(force) + lasting_loss(other), quiet: true}
    set:
      - for: old in list(force.army, other.army)
        old.hp: 0
      - army.hp: min(hp, army.max_hp)
        army.ammunition: min(force.army.ammunition, other.army.ammunition)
        army.scars: lasting + (army.members - members) * army.member_hp
        force.army: army
        force.members: members
        force.began: force.began + other.began
        force.fled: force.fled + other.fled
        force.leader: if length(force.leader) > 0 then force.leader else other.leader
        force.side.armies: >-
          join(without(force.side.armies, list(force.army, other.army)), list(army))
        other.is_here: false
        battle.forces: without(battle.forces, list(other))
      - for: each in battle.forces where other in each.target
        each.target: list(force)
    says: "{other} and {force} now fight as one."

  lasting_loss:
    about: The hit points that cannot regenerate, less those that only left in a detachment.
    inputs: {force: force}
    gives: max(0, force.army.scars - (force.army.members - force.members) * force.army.member_hp)

  kin_of:
    about: Its side's other armies of the same creature.
    inputs: {battle: siege, force: force}
    gives: >-
      each for each in fighting_forces(battle) where each != force and each.side == force.side
      and each.army.member_hp == force.army.member_hp and each.army.ac == force.army.ac
      and each.army.damage == force.army.damage
      and each.army.attack_bonus == force.army.attack_bonus

  army_like:
    inputs: {old: army, name: text, members: int}
    gives: >-
      new army(name=name, members=members, member_hp=old.member_hp, ac=old.ac,
      attack_bonus=old.attack_bonus, damage=old.damage, wisdom_save=old.wisdom_save,
      member_xp=old.member_xp, morale=old.morale, ammunition=old.ammunition, density=old.density,
      ranged_bonus=old.ranged_bonus, ranged_damage=old.ranged_damage,
      needs_ammunition=old.needs_ammunition, damage_type=old.damage_type,
      ranged_damage_type=old.ranged_damage_type, magical_attacks=old.magical_attacks,
      strength_save=old.strength_save, dexterity_save=old.dexterity_save,
      constitution_save=old.constitution_save, intelligence_save=old.intelligence_save,
      charisma_save=old.charisma_save, resistances=old.resistances, immunities=old.immunities,
      vulnerabilities=old.vulnerabilities, regeneration=old.regeneration,
      regeneration_stopped_by=old.regeneration_stopped_by, size=old.size, speed=old.speed,
      traits=old.traits, threat_chart=old.threat_chart, volley_chart=old.volley_chart,
      war_chart=(damage * members // old.members for damage in old.war_chart),
      specials=(special_like(special) for special in old.specials))

  special_like:
    inputs: {old: special}
    gives: >-
      new special(name=old.name, save=old.save, dc=old.dc, damage=old.damage,
      damage_type=old.damage_type, on_save=old.on_save, recharge=old.recharge, uses=old.uses,
      used=old.used, is_spent=old.is_spent)
