extends: rules-of-war

examples:
  - name: 600 soldiers against 1000 farmers
    run: size
    with: {a_troops: 600, b_troops: 1000}
    expect: {a_tokens: 6, b_tokens: 10}
    then:
      - run: size
        with: {a_troops: 600, b_troops: 1000, scale: 2}
        expect: {a_tokens: 12, b_tokens: 20}

  - name: Tokens round up
    run: size
    with: {a_troops: 601, b_troops: 1000}
    expect: {a_tokens: 7, b_tokens: 10}
    then:
      - run: size
        with: {a_troops: 1, b_troops: 1000}
        expect: {a_tokens: 1, b_tokens: 10}

  - name: Soldiers all on defense, farmers all on offense
    run: exchange
    with: {a_offense: 0, a_defense: 4, b_offense: 1, b_defense: 0}
    dice: [4, 6, 1, 2, 3, 3, 4, 5, 6, 4, 1, 3]
    expect: {a_loses: 1, b_loses: 2}

  - name: That plan, held to the end
    run: war
    with: {a_tokens: 6, b_tokens: 10, a_offense: 0, a_defense: 4, b_offense: 1, b_defense: 0}
    chance: {winner == "a": 98.4%}

  - name: The author's d10 at 8+, where a strong defense gives no tokens back
    options: {sides: 10, target: 8}
    run: exchange
    with: {a_offense: 0, a_defense: 4, b_offense: 1, b_defense: 0}
    dice: [8, 10, 7, 7, 6, 5, 9, 7, 6, 4, 1, 3]
    expect: {a_loses: 0, b_loses: 2}

  - name: The loser rolls a die for each token, and the winner two, up to what was lost
    run: recover
    with: {lost: 3, won: false}
    dice: [4, 3, 6]
    expect: {recovered: 2}
    then:
      - run: recover
        with: {lost: 2, won: true}
        dice: [4, 5, 6, 1]
        expect: {recovered: 2}

  - name: The soldiers and the farmers, from first round to recovery
    run: war
    with: {a: margraves-soldiers, b: valley-farmers}
    expect:
      battle.a_left: 6
      battle.b_left: 10
      a_strength(battle): 4
      b_strength(battle): 1
    then:
      - {run: plan_a, with: {offense: 0}}
      - {run: fight, refused: true}
      - {run: plan_b, with: {offense: 1}}
      - run: fight
        dice: [4, 6, 1, 2, 3, 3, 4, 5, 6, 4, 1, 3]
        expect: {battle.a_left: 5, battle.b_left: 8}
      - {run: plan_a, with: {offense: 4}}
      - {run: plan_b, with: {offense: 0}}
      - run: fight_with_own_dice
        with: {a_successes: 6, b_successes: 1}
        expect: {battle.a_left: 4, battle.b_left: 0, over: false}
      - run: regroup
        dice: [4, 4, 4, 1, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1]
        expect: {battle.a_left: 6, battle.b_left: 3, over: true, winner: a, rounds: 2, b_loses: 10}

  - name: The general goes on a mission
    run: war
    with: {a: margraves-soldiers, b: valley-farmers}
    then:
      - {run: plan_a, with: {offense: 0}}
      - {run: plan_b, with: {offense: 0}}
      - {run: fight_with_own_dice, with: {a_successes: 0, b_successes: 0}}
      - run: give_up_factor
        with: {factor: leadership}
        expect: {a_strength(battle): 3, b_strength(battle): 1}
      - run: mission
        with: {factor: earth, result: none}
        expect: {a_strength(battle): 3, battle.b_factors: [earth]}
      - run: mission
        with: {factor: earth, result: a}
        expect: {battle.a_factors: [way, earth, discipline, steel], b_strength(battle): 0}
      - run: mission
        with: {factor: steel, result: b}
        expect: {a_strength(battle): 3, battle.b_factors: [steel]}

  - name: A factor that both armies claim is nobody's
    run: war
    with: {a: margraves-soldiers, b: fog-coast-raiders}
    expect: {battle.a_factors: [leadership, discipline, steel], battle.b_factors: [heaven]}

  - name: Both armies fall together, and both recover as losers
    run: war
    with: {a_tokens: 1, b_tokens: 2}
    then:
      - {run: plan_a, with: {offense: 0}}
      - {run: plan_b, with: {offense: 0}}
      - run: fight_with_own_dice
        with: {a_successes: 5, b_successes: 5}
        expect: {a_loses: 1, b_loses: 2}
      - run: regroup
        dice: [4, 1, 5]
        expect: {battle.a_recovered: 1, battle.b_recovered: 1, over: true, winner: none}

  - name: A die too small for the usual target
    run: recover
    with: {lost: 2, won: false, sides: 3}
    refused: true
    then:
      - run: exchange
        with: {a_offense: 0, a_defense: 0, b_offense: 0, b_defense: 0, sides: 3}
        refused: true
      - {run: war, with: {sides: 3}, refused: true}
