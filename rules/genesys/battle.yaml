extends: genesys

battles:
  battle:
    about: One check a phase. The side that takes more of the phases wins.
    given:
      strength: {type: force_strength, label: Strength at the start}
      enemy_strength: {type: force_strength, label: Enemy strength at the start}
      leadership: {type: ranks, default: 0, label: Leadership at the start}
      enemy_leadership: {type: ranks, default: 0, label: Enemy Leadership at the start}
      boost: {type: extra_dice, default: 0, label: Usual boost dice}
      setback: {type: extra_dice, default: 0, label: Usual setback dice}
      phases: {type: int, min: 1, max: 20, default: 3, changes: true, label: Phases in all}
    derived:
      force: new force(name="The acting force", strength=strength, leadership=leadership)
      enemy: new force(name="The enemy", strength=enemy_strength, leadership=enemy_leadership)
    state:
      rounds: {start: 0, min: 0, max: 20, label: Phases fought}
      taken: {start: 0, min: 0, max: 20, label: Phases taken}
    phases:
      rolling: [fight_phase, replace_commander, set_length]
      spending: [spend_result, replace_commander, set_length, end_phase]
    policy: play_phase
    ends: battle.rounds >= battle.phases and battle.phase == rolling
    outputs:
      winner: >-
        if 2 * battle.taken > battle.rounds then "force"
        else if 2 * battle.taken < battle.rounds then "enemy"
        else "none"
      rounds: battle.rounds
      taken: battle.taken
      final_strength: battle.force.strength
      final_enemy_strength: battle.enemy.strength

procedures:
  fight_phase:
    name: Roll the phase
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
    outputs: [net_successes, net_advantages, triumphs, despairs]
    set:
      battle.rounds: battle.rounds + 1
      battle.taken: taken
      battle.phase: spending
    says: >-
      Phase {battle.rounds + 1} of {battle.phases}: {taken} taken and {battle.rounds + 1 - taken}
      lost so far.

  spend_result:
    name: Spend symbols
    inputs:
      battle: battle
      choice:
        from: >-
          affordable(battle.force.advantages, battle.force.threats, battle.force.triumphs,
          battle.force.despairs)
      prefer_major:
        type: bool
        default: false
        label: Pay with a Triumph or Despair
        about: Otherwise advantages and threats are used, if there are enough.
    steps:
      bought: spend(battle.force, battle.enemy, choice, prefer_major)
    says: That costs {bought.paid}.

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
