# Setting a battle up: commanders, arguments, and sharing out the dice.
extends: battle-fronts

procedures:
  form_fronts:
    helper: true
    inputs:
      battle: field
    set:
      battle.ours: allied_front(battle, seat) for seat in 1 to battle.players
      battle.theirs: >-
        new front(name=place_name(battle.enemy, "Enemy", seat), side=enemy, seat=seat,
        killer=seat <= battle.enemy.killers, fearless=battle.enemy.fearless,
        morale_bonus=battle.enemy.morale_bonus)
        for seat in 1 to battle.players

  allied_front:
    inputs: {battle: field, seat: int}
    steps:
      hero: >-
        if seat <= length(battle.commanders) then battle.commanders[seat]
        else new commander(name="Player {seat}")
      name: >-
        if seat <= length(battle.commanders) then "{hero}'s {options.front_name}"
        else place_name(battle.heroes, "Allied", seat)
    gives: >-
      new front(name=name, side=heroes, seat=seat,
      commander=hero.name, role=hero.role, chosen_order=hero.chosen_order, level=hero.level,
      hit_dice=hero.hit_dice, hit_die=hero.hit_die, hp=hero.hp,
      killer=seat <= battle.heroes.killers, fearless=battle.heroes.fearless,
      morale_bonus=battle.heroes.morale_bonus)

  place_name:
    about: A front is called after its army, if that has a name of its own.
    inputs: {army: army, side: text, seat: int}
    steps:
      owner: if army.name in list("The heroes", "The enemy") then side else army.name
    gives: '"{owner} {options.front_name} {seat}"'

  appoint:
    name: Set a commander
    about: Each player can pick one role, whatever their class.
    inputs:
      battle: field
      front: {from: front for front in battle.ours where not front.argued_arcane}
      role: {type: roles, default: front.role}
      chosen_order: {type: orders, default: front.chosen_order, label: A fighter's chosen order}
      level: {type: character_level, default: front.level}
      hit_dice: {type: character_level, default: front.hit_dice, label: Hit Dice}
      hit_die: {type: hit_die_sides, default: front.hit_die}
    set:
      front.role: role
      front.chosen_order: chosen_order
      front.level: level
      front.hit_dice: hit_dice
      front.hit_die: hit_die
    says: "{front.commander} leads {front}. {role}: {role_words(role, order_name(chosen_order))}"

  equip:
    name: Set a killer or fearlessness
    inputs:
      battle: field
      front: {from: all_fronts(battle)}
      killer: {type: bool, default: front.killer, label: It has a killer}
      fearless: {type: bool, default: front.fearless, label: It rolls no morale}
      morale_bonus: {type: die_bonus, default: front.morale_bonus}
    set:
      front.killer: killer
      front.fearless: fearless
      front.morale_bonus: morale_bonus
    says: >-
      {front} has {if killer then "a" else "no"} killer, and rolls
      {if fearless then "no morale" else "morale at {signed(morale_bonus)}"}.

  argue:
    name: The heroes argue
    about: A player presses an advantage, or the defences of a siege.
    inputs:
      battle: field
      award: {type: int, min: 1, max: top_award(battle.players), label: Dice awarded}
      countered: {type: int, min: 0, max: award, default: 0, label: Dice lost to a counter-argument}
    requires:
      - that: our_arguments_left(battle) > 0
        else: The heroes have made all their arguments.
    set:
      battle.awards: join(battle.awards, list(award - countered))
    says: >-
      The heroes gain {plural(award - countered, "die", "dice")}, with
      {plural(our_arguments_left(battle) - 1, "argument")} left.

  argue_arcane:
    name: An arcane commander argues
    about: One more argument, about something fantastic.
    inputs:
      battle: field
      front: {from: arcane_to_argue(battle)}
      award:
        type: int
        min: 0
        max: roles[arcane].most_award
        label: Dice awarded, after any counter-argument
    set:
      battle.awards: join(battle.awards, list(award))
      front.argued_arcane: true
    says: "{front.commander} gains the heroes {plural(award, 'die', 'dice')}."

  argue_for_enemy:
    name: The enemy argues
    inputs:
      battle: field
      award: {type: int, min: 1, max: top_award(battle.players), label: Dice awarded}
      countered: {type: int, min: 0, max: award, default: 0, label: Dice lost to a counter-argument}
    requires:
      - that: their_arguments_left(battle) > 0
        else: The enemy has made all its arguments.
    set:
      battle.enemy_awards: join(battle.enemy_awards, list(award - countered))
    says: >-
      The enemy gains {plural(award - countered, "die", "dice")}, with
      {plural(their_arguments_left(battle) - 1, "argument")} left.

  deploy:
    name: Share out the dice
    about: Ends the weigh-in.
    inputs:
      battle: field
    steps:
      our_pool: {is: battle.players + sum(battle.awards), label: The heroes' dice}
      our_shares: {is: "share_out(our_pool, battle.players)", label: Shared out}
      their_pool:
        is: max(1, battle.players + battle.supplies + sum(battle.enemy_awards))
        label: The enemy's dice
      their_shares: {is: "share_out(their_pool, battle.players)", label: Shared out}
    outputs: [our_pool, their_pool]
    set:
      - battle.our_pool: our_pool
        battle.their_pool: their_pool
      - for: front in battle.ours
        front.dice: our_shares[front.seat]
      - for: front in battle.theirs
        front.dice: their_shares[front.seat]
    says: The armies take the field. Each stage lasts {battle.stage_length}.
    then: next_stage(battle)

  top_award:
    inputs: {players: int}
    gives: if players > 5 then 6 else 3

  our_arguments_left:
    about: An arcane commander's argument is counted apart.
    inputs: {battle: field}
    steps:
      allowed: battle.players + count(battle.siege == heroes)
      made: length(battle.awards) - count(front.argued_arcane for front in battle.ours)
    gives: allowed - made

  their_arguments_left:
    inputs: {battle: field}
    steps:
      allowed: battle.players + battle.leadership.arguments + count(battle.siege == enemy)
    gives: allowed - length(battle.enemy_awards)

  arcane_to_argue:
    inputs: {battle: field}
    gives: front for front in battle.ours where front.role == arcane and not front.argued_arcane
