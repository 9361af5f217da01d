extends: genesys

battles:
  battle:
    about: >-
      One check a phase. The side that takes more of the phases wins. Pick the forces, or give only
      the numbers.
    given:
      force:
        type: force
        default: new force(name="The acting force", strength=3)
        label: Acting force
      enemy: {type: force, default: 'new force(name="The enemy", strength=3)'}
      strength:
        type: force_strength
        default: force.usual_strength
        in_play: Strength of {force}
      enemy_strength:
        type: force_strength
        default: enemy.usual_strength
        in_play: Strength of {enemy}
      leadership: {type: ranks, default: force.usual_leadership, in_play: "Leadership of {force}"}
      enemy_leadership:
        type: ranks
        default: enemy.usual_leadership
        label: Enemy Leadership
        in_play: "Leadership of {enemy}"
      boost: {type: extra_dice, default: 0, label: Usual boost dice}
      setback: {type: extra_dice, default: 0, label: Usual setback dice}
      phases: {type: int, min: 1, max: 20, default: 3, changes: true, label: Phases in all}
    state:
      rounds: {start: 0, min: 0, max: 20, label: Phases fought}
      taken: {start: 0, min: 0, max: 20, label: Phases taken, in_play: "Phases taken by {force}"}
    phases:
      rolling: [fight_phase, replace_commander, set_length]
      spending: [spend_result, replace_commander, set_length, end_phase]
    setup: draw_up
    reminders:
      - when: battle.phase == rolling
        text: The next pool is {pool_words(battle)}.
    policy: play_phase
    display:
      - {track: Phases fought, value: battle.rounds, of: battle.phases}
      - group: ""
        with:
          - card: battle.enemy
            with:
              - {pips: Strength, value: battle.enemy.strength, of: 6}
              - {pips: Phases taken, value: battle.rounds - battle.taken, of: battle.phases}
      - group: ""
        with:
          - card: battle.force
            with:
              - {pips: Strength, value: battle.force.strength, of: 6}
              - {pips: Phases taken, value: "min(battle.taken, battle.phases)", of: battle.phases}
              - dice: The next pool
                when: battle.phase == rolling and battle.rounds < battle.phases
                faces: pool_shapes(battle)
              - dice: Symbols to spend
                faces: >-
                  join(repeat(battle.force.triumphs, "★ Triumph"),
                  repeat(battle.force.advantages, "▲ Advantage"),
                  repeat(battle.force.threats, "▼ Threat"), repeat(battle.force.despairs, "✖ Despair"))
      - line: "{battle.enemy}"
        when: battle.rounds < battle.phases
        from: battle.force
        to: battle.enemy
      - line: "{battle.force}"
        when: battle.rounds < battle.phases
        from: battle.enemy
        to: battle.force
    ends: battle.rounds >= battle.phases and battle.phase == rolling
    outputs:
      winner: >-
        if 2 * battle.taken > battle.rounds then "force"
        else if 2 * battle.taken < battle.rounds then "enemy"
        else "none"
      rounds: {is: battle.rounds, label: Phases}
      taken: {is: battle.taken, label: "{battle.force}: phases taken"}
      final_strength: {is: battle.force.strength, label: "{battle.force}: strength"}
      final_enemy_strength: {is: battle.enemy.strength, label: "{battle.enemy}: strength"}

procedures:
  draw_up:
    helper: true
    inputs: {battle: battle}
    requires:
      - that: battle.force != battle.enemy
        else: Pick two different forces.
    set:
      - battle.force.strength: battle.strength
        battle.force.leadership: battle.leadership
        battle.enemy.strength: battle.enemy_strength
        battle.enemy.leadership: battle.enemy_leadership
      - for: side in list(battle.force, battle.enemy)
        side.advantages: 0
        side.threats: 0
        side.triumphs: 0
        side.despairs: 0
        side.next_boost: 0
        side.next_setback: 0
        side.ability_upgrades: 0
        side.ability_downgrades: 0
        side.difficulty_upgrades: 0
        side.difficulty_downgrades: 0
        side.wavering: 0
        side.garbled: false

  next_pool:
    inputs: {battle: battle}
    steps:
      ours: acting_dice(battle.force)
      theirs: opposing_dice(battle.force, battle.enemy)
    gives: >-
      list(record(n=ours.twelves, die="proficiency", shape="⬡"),
      record(n=ours.eights, die="ability", shape="◇"),
      record(n=battle.boost + battle.force.next_boost, die="boost", shape="□"),
      record(n=theirs.twelves, die="challenge", shape="⬢"),
      record(n=theirs.eights, die="difficulty", shape="◆"),
      record(n=battle.setback + battle.force.next_setback, die="setback", shape="■"))

  pool_words:
    inputs: {battle: battle}
    gives: '"{some.n} {some.die}" for some in next_pool(battle) where some.n > 0'

  pool_shapes:
    inputs: {battle: battle}
    gives: >-
      "{some.shape} {some.die}" for some in next_pool(battle) for place in 1 to some.n

  fight_phase:
    name: Roll the phase
    about: On the dice, S is a success, F a failure, A an advantage and T a threat.
    inputs:
      battle: battle
      boost: {type: extra_dice, default: battle.boost, label: Boost dice}
      setback: {type: extra_dice, default: battle.setback, label: Setback dice}
    steps:
      result: {is: "force_check(battle.force, battle.enemy, boost, setback)", label: Check}
      net_successes: result.net_successes
      net_advantages: result.net_advantages
      triumphs: result.triumphs
      despairs: result.despairs
      taken: {is: battle.taken + count(result.success), quiet: true}
      victor: {is: if result.success then battle.force else battle.enemy, quiet: true}
    outputs: [net_successes, net_advantages, triumphs, despairs]
    set:
      battle.rounds: battle.rounds + 1
      battle.taken: taken
      battle.phase: spending
    says: >-
      {victor} {verb(victor, "takes")} phase {battle.rounds + 1} of {battle.phases}. The score is
      {taken} to {battle.rounds + 1 - taken}.
    chances:
      of: "{battle.force} {verb(battle.force, 'takes')} the phase"
      that: result.success

  spend_result:
    name: Spend symbols
    inputs:
      battle: battle
      choice:
        from: >-
          affordable(battle.force.advantages, battle.force.threats, battle.force.triumphs,
          battle.force.despairs)
        choice_label: "{choice} ({full_cost(choice)})"
      prefer_major:
        type: bool
        default: false
        label: Pay with a Triumph or Despair
        about: Otherwise advantages and threats are used, if there are enough.
    steps:
      bought: {is: "spend(battle.force, battle.enemy, choice, prefer_major)", label: Effect}
    says: "{choice}, for {bought.paid}."

  end_phase:
    name: End the phase
    about: Symbols that were not spent are lost.
    inputs: {battle: battle}
    set:
      battle.force.advantages: 0
      battle.force.threats: 0
      battle.force.triumphs: 0
      battle.force.despairs: 0
      battle.phase: rolling
    says: Phase {battle.rounds} ends.

  replace_commander:
    name: Change of command
    inputs:
      battle: battle
      side: {from: "list(battle.force, battle.enemy)"}
      leadership: {type: ranks, label: Leadership now}
    then:
      - change_command(side, leadership)

  set_length:
    name: Lengthen or shorten the battle
    inputs:
      battle: battle
      phases: {type: int, min: "max(battle.rounds, 1)", max: 20, label: Phases in all}
    set:
      battle.phases: phases
    says: The battle will have {plural(phases, "phase")} in all.

  play_phase:
    about: A whole phase of a forecast, in which each Triumph and Despair buys reinforcements.
    helper: true
    inputs: {battle: battle}
    then:
      - fight_phase(battle)
      - for: triumph in 1 to battle.force.triumphs
        run: spend_result(battle, "reinforcements")
      - for: despair in 1 to battle.force.despairs
        run: spend_result(battle, "enemy-reinforcements")
      - end_phase(battle)
