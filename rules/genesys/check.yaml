# Building the pool, and rolling it.
extends: genesys

procedures:
  check:
    name: Mass combat check
    about: >-
      Settles one phase. F cancels S, and T cancels A. A Triumph is also an S, and a Despair an F.
      With an S left, the acting force succeeds.
    inputs:
      strength: force_strength
      enemy_strength: force_strength
      leadership: {type: ranks, default: 0}
      enemy_leadership: {type: ranks, default: 0}
      boost: {type: extra_dice, default: 0, label: Boost dice}
      setback: {type: extra_dice, default: 0, label: Setback dice}
    steps:
      result:
        is: >-
          roll_pool(upgraded(strength, leadership), upgraded(enemy_strength, enemy_leadership),
          boost, setback)
        label: Dice
      net_successes: result.net_successes
      net_advantages: result.net_advantages
      triumphs: result.triumphs
      despairs: result.despairs
      success: {is: net_successes >= 1, quiet: true}
    outputs: [net_successes, success, net_advantages, triumphs, despairs]
    says:
      - when: success
        text: Success. The acting force takes an objective, gains ground or holds.
      - when: not success
        text: Failure. The enemy takes an objective, gains ground or holds.
      - "{offer(max(net_advantages, 0), max(-net_advantages, 0), triumphs, despairs)}"
    chances: {of: Success, that: success}

  upgraded:
    about: >-
      One side's dice. An upgrade turns a d8 into a d12, or adds a d8 if none is left to turn, so
      past that point every two upgrades make one more d12. Downgrades come last.
    inputs:
      strength: int
      upgrades: int
      downgrades: {type: int, default: 0}
    steps:
      spare: max(upgrades - strength, 0)
      in_all: strength + divide_up(spare, 2)
      turned: max(min(upgrades, strength) + spare // 2 - downgrades, 0)
    gives: record(twelves=turned, eights=in_all - turned)

  acting_dice:
    inputs: {force: force}
    steps:
      command: if force.garbled then 0 else force.leadership
    gives: upgraded(force.strength, command + force.ability_upgrades, force.ability_downgrades)

  opposing_dice:
    inputs: {force: force, enemy: force}
    gives: >-
      upgraded(enemy.strength, enemy.leadership + force.difficulty_upgrades,
      force.difficulty_downgrades)

  roll_pool:
    helper: true
    inputs:
      ours: upgraded
      theirs: upgraded
      boost_dice: int
      setback_dice: int
    steps:
      proficiencies: roll(ours.twelves, proficiency)
      abilities: roll(ours.eights, ability)
      boosts: roll(boost_dice, boost)
      challenges: roll(theirs.twelves, challenge)
      difficulties: roll(theirs.eights, difficulty)
      setbacks: roll(setback_dice, setback)
      successes: >-
        sum(face.successes for face in proficiencies) + sum(face.successes for face in abilities)
        + sum(face.successes for face in boosts)
      failures: >-
        sum(face.failures for face in challenges) + sum(face.failures for face in difficulties)
        + sum(face.failures for face in setbacks)
      advantages: >-
        sum(face.advantages for face in proficiencies) + sum(face.advantages for face in abilities)
        + sum(face.advantages for face in boosts)
      threats: >-
        sum(face.threats for face in challenges) + sum(face.threats for face in difficulties)
        + sum(face.threats for face in setbacks)
      net_successes: successes - failures
      net_advantages: advantages - threats
      triumphs: sum(face.triumphs for face in proficiencies)
      despairs: sum(face.despairs for face in challenges)
    outputs: [net_successes, net_advantages, triumphs, despairs]
    says:
      - {when: ours.twelves > 0, text: "Proficiency: {proficiencies}."}
      - {when: ours.eights > 0, text: "Ability: {abilities}."}
      - {when: boost_dice > 0, text: "Boost: {boosts}."}
      - {when: theirs.twelves > 0, text: "Challenge: {challenges}."}
      - {when: theirs.eights > 0, text: "Difficulty: {difficulties}."}
      - {when: setback_dice > 0, text: "Setback: {setbacks}."}
    dice_for: >-
      It takes more successes (S) than failures (F). A is an advantage, and T a threat

  force_check:
    name: Force against force
    about: The check for two forces. It uses up what the last one bought, and keeps its symbols.
    inputs:
      force: {type: force, label: Acting force}
      enemy: force
      boost: {type: extra_dice, default: 0, label: Boost dice}
      setback: {type: extra_dice, default: 0, label: Setback dice}
    requires:
      - that: force != enemy
        else: Pick two different forces.
    steps:
      ours: acting_dice(force)
      theirs: opposing_dice(force, enemy)
      result:
        is: roll_pool(ours, theirs, boost + force.next_boost, setback + force.next_setback)
        label: Dice
      net_successes: result.net_successes
      net_advantages: result.net_advantages
      triumphs: result.triumphs
      despairs: result.despairs
      success: {is: net_successes >= 1, quiet: true}
      victor: {is: if success then force else enemy, quiet: true}
      routed: {is: if triumphs > 0 then force.wavering else 0, quiet: true}
    outputs: [net_successes, success, net_advantages, triumphs, despairs, routed]
    set:
      force.advantages: max(net_advantages, 0)
      force.threats: max(-net_advantages, 0)
      force.triumphs: triumphs
      force.despairs: despairs
      force.next_boost: 0
      force.next_setback: 0
      force.ability_upgrades: 0
      force.ability_downgrades: 0
      force.difficulty_upgrades: 0
      force.difficulty_downgrades: 0
      force.wavering: 0
      force.garbled: false
    says:
      - when: force.garbled
        text: Orders are garbled, so Leadership gives nothing.
      - >-
        {if success then "Success" else "Failure"}. {victor} {verb(victor, "takes")} an
        objective, {verb(victor, "gains")} ground or {verb(victor, "holds")}.
      - when: routed > 0
        text: "{plural(routed, 'wavering enemy unit runs', 'wavering enemy units run')}."
      - "{offer(max(net_advantages, 0), max(-net_advantages, 0), triumphs, despairs)}"
    chances: {of: Success, that: success}
    dice_for: "{force} against {enemy}"

  change_command:
    name: Change of command
    about: A commander falls or is cut off, or another leader steps in and mends garbled orders.
    inputs:
      force: force
      leadership: {type: ranks, label: Leadership now}
    set:
      force.leadership: leadership
      force.garbled: false
    says: "{force} {verb(force, 'is')} now led with Leadership {leadership}."
