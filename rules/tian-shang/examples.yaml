extends: tian-shang

examples:
  - name: Four dice
    run: effort
    with: {dice: 4}
    dice: [7, 7, 3, 10]
    expect: {values: [27, 13, 10], best: 27, actions: 2}

  - name: The actions that four dice give
    run: effort
    with: {dice: 4}
    chance: {actions == 1: 101/200, actions == 2: 99/200}

  - name: Seven 3s are 63
    run: effort
    with: {dice: 7}
    dice: [3, 3, 3, 3, 3, 3, 3]
    expect: {best: 63, actions: 1}

  - name: A rank 3 Siddhi of facings 6 to 8
    run: act
    with:
      fighter: iron-plum
      fighter.hand: [7, 7, 5, 5, 8, 8]
      fighter.prana: 7
      use: attack
      set: 27
      siddhi: falling-gate
    expect: {value: 57, fighter.prana: 1, fighter.hand: [5, 5, 8, 8]}
    then:
      - run: act
        with: {use: attack, set: 28, siddhi: falling-gate}
        refused: true
      - run: act
        with: {fighter.prana: 9, use: attack, set: 25, siddhi: falling-gate}
        refused: true
      - run: act
        with: {fighter.prana: 9, use: defence, set: 28, siddhi: falling-gate}
        refused: true

  - name: A rank 6 set with Mastery is still rank 6
    run: action_value
    with: {size: 6, facing: 2, mastery: true}
    expect: {rank: 6, value: 62}

  - name: An Expert technique opens rank 7, and a Master one lifts the cap
    run: action_value
    with: {size: 6, facing: 7, siddhi: ox-shoulders}
    expect: {value: 77}
    then:
      - run: action_value
        with: {size: 6, facing: 7, siddhi: falling-gate}
        expect: {value: 97}

  - name: A Siddhi alone has its own rank and its highest facing
    run: action_value
    with: {size: 0, facing: 0, siddhi: falling-gate}
    expect: {value: 38}
    then:
      - run: action_value
        with: {size: 0, facing: 0, siddhi: ox-shoulders, mastery: true}
        expect: {value: 37}

  - name: Acting against one's Dharma
    run: dharma
    with: {fighter: iron-plum, earned: 2, against: true}
    expect: {fighter.kharma: 2, fighter.zui: 2}
    then:
      - run: spend_zui
        with: {consequence: A door is barred to you, cost: 2}
        expect: {fighter.kharma: 2, fighter.zui: 0}

  - name: A die in focus joins the next roll, and Prana carries over
    run: start_round
    with:
      fighter: {effort: 2, slots: 1, health: 5, chakras: 1, open_chakras: 1, prana_per_chakra: 3}
    dice: [7, 2]
    then:
      - run: keep
        with: {set: 17}
        expect: {slots: 0}
      - run: start_round
        dice: [7, 7]
        expect: {best: 37, prana: 6}

  - name: Spirit Mastery adds a rank to opening a chakra
    run: open_chakra
    with: {fighter: heron-widow, fighter.hand: [4, 4], set: 24, needed: 3}
    expect: {fighter.open_chakras: 2}
    then:
      - run: open_chakra
        with: {fighter: iron-plum, fighter.hand: [4, 4], set: 24, needed: 3}
        refused: true

  - name: Bids are raised and spent, and only damage ends the fight
    run: fight
    with: {a: [iron-plum], b: [heron-widow]}
    then:
      - run: roll_round
        dice: [1, 2, 2, 9, 9, 9, 3, 3, 4, 4, 8]
      - {run: bid, with: {fighter: Iron Plum, set: 11}}
      - {run: bid, with: {fighter: Heron Widow, set: 18}}
      - run: bid
        with: {fighter: Iron Plum, set: 22}
        expect: {fighter.hand: [9, 9, 9], fighter.single_used: false}
      - run: close_bidding
        expect: {order: "Iron Plum, Heron Widow"}
      - {run: strike, with: {target: Heron Widow, set: 29}}
      - run: defend
        with: {set: 24, siddhi: reed-in-the-wind}
        expect: {battle.attack: 29, battle.defence: 34}
      - run: settle
        with: {aggravation: 99, imbalance: Dread}
        expect: {over: false}
      - run: end_turn
        expect: {battle.phase: imbalances}
      - {run: take_imbalance, with: {imbalance: Dread, way: limit}}
      - {run: strike, with: {target: Iron Plum, set: 23}}
      - run: settle
        with: {damage: 30}
        expect: {over: true, winner: b, rounds: 1}

  - name: A bid must match the highest, and equal bids keep the order of the list
    run: fight
    with: {a: [iron-plum], b: [heron-widow]}
    then:
      - run: roll_round
        dice: [1, 2, 2, 9, 9, 9, 2, 2, 4, 4, 8]
      - run: bid
        with: {fighter: Heron Widow, set: 22}
        expect:
          raises(battle, battle.a[1]): [39, 29, 22]
      - {run: bid, with: {fighter: Iron Plum, set: 22}}
      - run: close_bidding
        expect: {order: "Iron Plum, Heron Widow"}
