extends: genesys

examples:
  - name: Imposing with Leadership 2, against Staggering with 1
    run: upgraded
    with: {strength: 3, upgrades: 2}
    expect: {upgraded.twelves: 2, upgraded.eights: 1}
    then:
      - run: upgraded
        with: {strength: 4, upgrades: 1}
        expect: {upgraded.twelves: 1, upgraded.eights: 3}
      - run: check
        with: {strength: 3, leadership: 2, enemy_strength: 4, enemy_leadership: 1}
        # Triumph, SS; AA; Despair; blank, T, F.
        dice: [12, 4, 8, 12, 1, 4, 2]
        expect: {success: true, net_successes: 1, net_advantages: 1, triumphs: 1, despairs: 1}

  - name: Trivial with Leadership 2, and with 3
    run: upgraded
    with: {strength: 1, upgrades: 2}
    expect: {upgraded.twelves: 1, upgraded.eights: 1}
    then:
      - run: upgraded
        with: {strength: 1, upgrades: 3}
        expect: {upgraded.twelves: 2, upgraded.eights: 0}

  - name: Downgrades come after upgrades, and never take a die away
    run: upgraded
    with: {strength: 1, upgrades: 2, downgrades: 2}
    expect: {upgraded.twelves: 0, upgraded.eights: 2}

  - name: Strength 1 against 1
    run: check
    with: {strength: 1, enemy_strength: 1}
    chance: {success: 11/32}

  - name: Strength 2 against 2
    run: check
    with: {strength: 2, enemy_strength: 2}
    chance: {success: 891/2048}

  - name: A weak point gives a boost die to the next check alone
    run: battle
    with: {strength: 1, enemy_strength: 1}
    then:
      - run: fight_phase
        dice: [8, 1]
        expect: {battle.force.advantages: 2, battle.taken: 0}
      - run: spend_result
        with: {choice: weak-point}
        expect: {battle.force.advantages: 0, battle.force.next_boost: 1}
      - run: end_phase
      - run: fight_phase
        dice: [1, 3, 1]
        expect: {net_successes: 1, battle.force.next_boost: 0}
      - run: end_phase
      - run: fight_phase
        dice: [2, 1]
      - run: end_phase
        expect: {over: true, winner: force, rounds: 3, taken: 2}

  - name: Ready forces bring their strength and Leadership, unless a number is given
    run: battle
    with: {force: heron-river-legion, enemy: host-of-the-ash-banner, enemy_leadership: 0}
    then:
      # Two proficiency dice and an ability die, against four difficulty dice.
      - run: fight_phase
        dice: [12, 1, 1, 1, 1, 1, 1]
      - run: spend_result
        with: {choice: reinforcements}
        expect: {battle.force.name: Heron River Legion, battle.force.strength: 4}

  - name: Confusion is bought twice, and adds two setback dice
    run: battle
    with: {strength: 1, enemy_strength: 1}
    then:
      - run: fight_phase
        dice: [1, 7]
      - run: spend_result
        with: {choice: confusion}
      - run: spend_result
        with: {choice: confusion}
        expect: {battle.force.threats: 0}
      - run: end_phase
      - run: fight_phase
        dice: [1, 1, 3, 3]
        expect: {net_successes: -2}

  - name: A Triumph makes the wavering unit run, and is still there to spend
    run: force_check
    with: {force: {strength: 1, leadership: 1, wavering: 1}, enemy: {strength: 2}}
    dice: [12, 1, 1]
    expect: {routed: 1, force.wavering: 0, force.triumphs: 1, enemy.strength: 2}

  - name: Garbled orders cost one check its Leadership
    run: force_check
    with: {force: {strength: 1, leadership: 3, garbled: true}, enemy: {strength: 1}}
    dice: [4, 1]
    expect: {ours.twelves: 0, ours.eights: 1, force.garbled: false}

  - name: Another leader steps in
    run: change_command
    with: {force: {strength: 1, leadership: 3, garbled: true}, leadership: 1}
    then:
      - run: force_check
        with: {enemy: {strength: 1}}
        dice: [12, 1]
        expect: {triumphs: 1}

  - name: Strength stays within 1 to 6
    run: spend
    with: {force: {strength: 1, despairs: 2}, enemy: {strength: 6}, choice: betrayal}
    expect: {force.strength: 1, enemy.strength: 6, force.despairs: 0}

  - name: A Triumph pays in place of advantages
    run: spend
    with:
      force: {strength: 2, advantages: 3, triumphs: 1}
      enemy: {strength: 2}
      choice: cover
      prefer_major: true
    expect: {force.advantages: 3, force.triumphs: 0, force.difficulty_downgrades: 1}

  - name: A forecast spends Triumphs and Despairs on reinforcements
    run: battle
    with: {strength: 2, leadership: 2, enemy_strength: 1, enemy_leadership: 1, phases: 1}
    then:
      - run: play_phase
        dice: [12, 12, 12]
        expect: {final_strength: 4, final_enemy_strength: 2, over: true, winner: force}
