extends: dead-running

examples:
  - name: An easy fence needs no roll
    run: mundane
    with: {trait: 4, base: 2}
    expect: {success: true, resistance: 2}

  - name: A tie succeeds, until the test is made harmful
    run: mundane
    with: {trait: 6, base: 3, pressed: true}
    dice: [4]
    expect: {resistance: 4, success: true}
    then:
      - run: late_harm
        with: {trait: 6, resistance: 4, rolled: 4}
        expect: {raised: 5, success: false}

  - name: Harm brings a roll to a test that had none
    run: late_harm
    with: {trait: 12, resistance: 3, rolled: 0}
    dice: [3]
    expect: {success: false}

  - name: Insight d4 on an average mind
    run: insight
    with: {trait: 4, resistance: 3, start: 3}
    dice: [6]
    expect: {guess: [3, 4], success: false}
    chance: {success: 1/3}
    then:
      - run: insight
        with: {trait: 4, resistance: 3, start: 6}
        dice: [6]
        expect: {guess: [6, 1], success: true}

  - name: A run wraps past the top of the die
    run: insight
    with: {trait: 8, resistance: 4, start: 6}
    dice: [1]
    expect: {guess: [6, 7, 8, 1], success: true}

  - name: Insight d10 always reads a novice
    run: insight
    with: {trait: 10, resistance: 2, start: 3}
    chance: {success: 1}

  - name: Outside one's talent the run is one number
    run: insight
    with: {trait: 12, resistance: 3, start: 2, trained: false}
    chance: {success: 1/6}

  - name: An average opponent reads Insight d8
    run: opponent_reads
    with: {trait: 8, resistance: 3, start: 7}
    dice: [1]
    expect: {guess: [7, 8, 1], read: true}
    chance: {read: 3/8}

  - name: A fight adds 1, and is rolled even below 4
    run: fight
    with: {trait: 6, defence: 4}
    dice: [2]
    expect: {resistance: 3, success: false}

  - name: A fight without the +1
    options: {harmful_fights: false}
    run: fight
    with: {trait: 6, defence: 4}
    dice: [2]
    expect: {resistance: 2, success: true}

  - name: Below d4 a trait is 0
    run: lower_trait
    with: {character: marguerite-okafor, character.strength: 4, trait: strength}
    expect: {character.strength: 0}
    then:
      - run: lower_trait
        with: {trait: strength}
        refused: true

  - name: A re-roll brings a new guess, and its harm changes neither the die nor the run
    run: delivery
    with:
      team: [marguerite-okafor, parcel]
    then:
      - {run: meet, with: {opposition: border readers}}
      - {run: set_scene, with: {player: Parcel, place: a train, situation: a ticket check}}
      - {run: suspect, with: {character: Marguerite Okafor, devious: true}}
      - run: read_mind
        with: {character: Marguerite Okafor, talent: trace, base: 4}
        dice: [2]
      - run: guess
        with: {start: 6}
        expect: {named: [6, 7, 8, 1], success: false}
      - run: reroll
        with: {character: Marguerite Okafor}
        dice: [5]
        expect: {battle.harm: 1, battle.phase: guessing}
      - run: add_harm
        expect: {battle.harm: 0, battle.sides: 8, battle.span: 4}
      - run: guess
        with: {start: 1}
        expect: {success: false}
      - run: begin_narration
      - run: steal_narration
        with: {thief: Marguerite Okafor}
        expect: {thief.suspicion: 0, battle.harm: 0}
      - run: end_narration
      - run: take_harm
        with: {trait: insight}
        expect:
          battle.team[1].insight: 6
          battle.phase: scene

  - name: Only Devour reaches the dead or a Null
    run: delivery
    with:
      team: [marguerite-okafor, parcel]
      phase: scene
    then:
      - run: read_mind
        with: {character: Marguerite Okafor, talent: trace, base: 3, mind: dead}
        refused: true
      - run: read_mind
        with: {character: Marguerite Okafor, talent: devour, base: 3, mind: resisting-null}
        refused: true
      - run: read_mind
        with: {character: Marguerite Okafor, talent: devour, base: 3, mind: dead}
        expect: {battle.success: true}
      - run: begin_narration
      - run: end_narration
      - run: read_mind
        with: {character: Marguerite Okafor, talent: devour, base: 3, mind: helpless-null}
        dice: [4]
        expect: {battle.phase: guessing, battle.span: 1}
