# A whole battle: what it remembers, its phases, and who stands where. Each phase has its own file.
extends: battle-fronts

battles:
  field:
    name: Battle
    about: The heroes' army against the enemy, on one front for each player.
    given:
      commanders:
        type: list of commander
        default: []
        about: In seating order. Leave it empty for players with no sheets.
      players:
        type: int
        min: max(1, length(commanders))
        max: 20
        default: if length(commanders) > 0 then length(commanders) else 3
      heroes: {type: army, label: The heroes' army, default: 'new army(name="The heroes")'}
      enemy: {type: army, default: 'new army(name="The enemy")'}
      leadership: {type: leaders, default: enemy.leadership, quiet: true, label: Enemy leadership}
      supplies: {type: supply_dice, default: enemy.supplies, quiet: true, label: Enemy supplies}
      favoured: {type: habit, default: enemy.favoured, quiet: true, label: Enemy's favoured order}
      siege: {type: sieges, default: none}
      rout_share:
        choices: [50, 75]
        default: options.rout_share
        quiet: true
        label: Per cent lost for a rout
      stage_length:
        type: text
        default: an hour
        label: One stage lasts
        about: From ten minutes to a month.
      awards:
        type: award_list
        default: []
        changes: true
        quiet: true
        label: Dice awarded to the heroes
        about: One number for each argument. Leave it empty to argue them one by one.
      enemy_awards:
        type: award_list
        default: []
        changes: true
        quiet: true
        label: Dice awarded to the enemy
    state:
      stages: {start: 0, min: 0, label: Stages fought}
      ours: {type: list of front, start: [], label: The heroes' fronts}
      theirs: {type: list of front, start: [], label: The enemy's fronts}
      our_pool: {start: 0, min: 0, label: The heroes' dice at the start, quiet_at_zero: true}
      their_pool: {start: 0, min: 0, label: The enemy's dice at the start, quiet_at_zero: true}
      spotlight: {type: list of front, start: [], label: Where the heroes intervene}
      heroes_beaten: {start: false, label: The heroes are beaten}
      enemy_beaten: {start: false, label: The enemy is beaten}
      # Nothing sets it, but a saved battle may have ended this way.
      deadlocked: {start: false, label: Neither side can lose a die, quiet: true}
    setup: form_fronts
    reminders:
      - when: battle.phase == weigh_in
        text: >-
          Arguments still to make: {max(0, our_arguments_left(battle))} for the heroes, and
          {max(0, their_arguments_left(battle))} for the enemy.
      - when: battle.phase == flashpoint
        text: The heroes can play one scene. Rolling morale passes it by.
    phases:
      weigh_in: [appoint, equip, argue, argue_arcane, argue_for_enemy, deploy]
      orders: [give_order, reveal]
      fighting: [swap_orders, fight]
      flashpoint: [choose_flashpoint, choose_killer, roll_morale]
      at_landmark: [settle_flashpoint]
      at_killer: [settle_killer]
      morale: [roll_morale]
      last_stand: [stand, flee, surrender]
      regroup: [next_stage, reinforce, merge, join_fight, chief_breaks, quit_the_field]
    players: {give_order: front}
    policy: play_stage
    display:
      - note: "{plural(battle.stages, 'stage')} fought"
      - group: "{battle.enemy}"
        with:
          - card: front
            for: front in battle.theirs
            with:
              - {pips: Dice, value: front.dice}
              - {pips: Attrition, value: front.attrition, when: front.attrition > 0}
              - {dice: Last rolled, faces: sorted(front.faces)}
              - {note: Order given, when: front.has_order}
              - {note: Has a killer, when: front.killer}
      - group: "{battle.heroes}"
        with:
          - card: front
            for: front in battle.ours
            with:
              - {pips: Dice, value: front.dice}
              - {pips: Attrition, value: front.attrition, when: front.attrition > 0}
              - {dice: Last rolled, faces: sorted(front.faces)}
              - {note: Order given, when: front.has_order}
              - {note: Has a killer, when: front.killer}
      - line: "{pair.theirs}"
        for: >-
          pair in (record(ours=ours, theirs=theirs) for ours in battle.ours for theirs in battle.theirs
          where ours.fight == theirs.fight and ours.dice > 0 and theirs.dice > 0)
        from: pair.ours
        to: pair.theirs
    ends: is_decided(battle) and battle.phase != last_stand
    outputs:
      winner: >-
        if battle.enemy_beaten and not battle.heroes_beaten then "heroes"
        else if battle.heroes_beaten and not battle.enemy_beaten then "enemy"
        else "none"
      rounds: {is: battle.stages, label: Stages}
      heroes_lose:
        is: battle.our_pool - dice_in(battle.ours)
        label: "{battle.heroes}: dice lost"
      enemy_loses:
        is: battle.their_pool - dice_in(battle.theirs)
        label: "{battle.enemy}: dice lost"

units:
  front:
    about: One side's part of the line.
    helper: true
    given:
      side: {choices: [heroes, enemy], quiet: true}
      seat: {type: int, min: 1, max: 20, quiet: true}
      commander: {type: text, default: "", changes: true}
      role: {type: roles, default: none, changes: true, quiet: true}
      chosen_order: {type: orders, default: assault, changes: true, quiet: true}
      level: {type: character_level, default: 1, changes: true, quiet: true}
      hit_dice: {type: character_level, default: 1, changes: true, label: Hit Dice, quiet: true}
      hit_die: {type: hit_die_sides, default: 6, changes: true, quiet: true}
      hp: {type: hit_points, default: 0, changes: true, quiet: true}
      killer: {type: bool, default: false, changes: true}
      fearless: {type: bool, default: false, changes: true}
      morale_bonus: {type: die_bonus, changes: true, quiet_at_zero: true}
    state:
      dice: {start: 0, min: 0}
      attrition: {start: 0, min: 0}
      fight:
        start: seat
        min: 1
        label: In fight number
        about: Fronts with the same number face each other.
      fate: {choices: [leading, safe, captured, dead], start: leading, quiet: true}
      secret_order: {type: orders, start: assault, show: sealed}
      has_order: {start: false, label: Order given}
      order: {type: orders, start: assault, label: Last order shown, quiet: true}
      swaps: {start: 0, min: 0, label: Swaps made, quiet: true}
      argued_arcane: {start: false, label: Has made the arcane argument, quiet: true}
      passed_die: {start: false, label: Has passed a die this stage, quiet: true}
      # What the last battle roll left on the table.
      faces: {type: pool of int, start: [], most: 500, label: Battle dice, quiet: true}
      modifier: {start: 0, quiet: true}
      killer_die: {start: 0, min: 0, max: 4, quiet_at_zero: true}
      matched_die: {start: 0, min: 0, max: 20, label: Die at a flashpoint, quiet: true}
      killer_exposed: {start: false, label: Killer within reach}

procedures:
  is_decided:
    inputs: {battle: field}
    gives: battle.heroes_beaten or battle.enemy_beaten or battle.deadlocked

  dice_in:
    inputs: {fronts: list of front}
    gives: sum(front.dice for front in fronts)

  standing:
    inputs: {fronts: list of front}
    gives: front for front in fronts where front.dice > 0

  all_fronts:
    inputs: {battle: field}
    gives: join(battle.ours, battle.theirs)

  friends:
    about: The standing fronts of its own side, itself among them.
    inputs: {battle: field, front: front}
    gives: standing(if front.side == heroes then battle.ours else battle.theirs)

  enemies:
    inputs: {battle: field, front: front}
    gives: standing(if front.side == heroes then battle.theirs else battle.ours)

  team:
    about: The front, and its partner if it is one of a pair.
    inputs: {battle: field, front: front}
    gives: friend for friend in friends(battle, front) where friend.fight == front.fight

  foes:
    inputs: {battle: field, front: front}
    gives: foe for foe in enemies(battle, front) where foe.fight == front.fight

  is_engaged:
    inputs: {battle: field, front: front}
    gives: front.dice > 0 and length(foes(battle, front)) > 0

  engaged:
    inputs: {battle: field, fronts: list of front}
    gives: front for front in fronts where is_engaged(battle, front)

  nearest:
    about: Those of the fronts that have none of the others between them and a seat.
    inputs: {fronts: list of front, seat: int}
    steps:
      left: highest(front.seat for front in fronts where front.seat < seat)
      right: lowest(front.seat for front in fronts where front.seat > seat)
    gives: front for front in fronts where front.seat in list(left, seat, right)

  neighbours:
    inputs: {battle: field, front: front}
    gives: nearest(without(friends(battle, front), list(front)), front.seat)
