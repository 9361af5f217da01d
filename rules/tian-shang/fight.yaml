# A fight: each round is rolled, initiative is bid, and everyone takes a turn.
extends: tian-shang

battles:
  fight:
    about: Two sides fight until all of one are out or have yielded.
    given:
      a: {type: list of fighter, least: 1, most: 8, changes: true, label: First side}
      b: {type: list of fighter, least: 1, most: 8, changes: true, label: Second side}
      goes_on:
        type: bool
        default: false
        label: Keep harm, dice and Prana from before
        about: Otherwise everyone starts fresh, but for their Kharma and Zui.
    state:
      rounds: {start: 0, min: 0, label: Round, quiet_at_zero: true}
      yielded: {type: list of fighter, start: []}
      bidders: {type: list of fighter, start: [], label: Who has bid, quiet: true}
      bids: {type: list of int, start: [], label: Their bids, quiet: true}
      order: {type: list of fighter, start: [], label: "Turns to come, this one first"}
      unfaced: {type: list of text, start: [], label: Imbalances still to take}
      penalties: {type: list of text, start: [], label: Imbalances taken as penalties}
      last_action: {type: text, start: "", label: Action that could be held}
      target: {type: list of fighter, most: 1, start: [], label: Under attack}
      attack: {start: 0, min: 0, label: Value of the attack, quiet: true}
      defence: {start: 0, min: 0, label: Value of the defence, quiet: true}
    phases:
      between_rounds: [roll_round, keep_dice, let_go, alter_imbalance, give_up]
      bidding: [bid, close_bidding]
      imbalances: [take_imbalance]
      turn:
        - strike
        - use_skill
        - awaken
        - keep_dice
        - hold
        - let_go
        - suffer
        - alter_imbalance
        - earn_kharma
        - call_in_zui
        - give_up
        - end_turn
      defending: [defend, settle]
    setup: square_up
    players:
      bid: fighter
      keep_dice: fighter
      let_go: fighter
      strike: active(battle)
      use_skill: active(battle)
      hold: active(battle)
      end_turn: active(battle)
    reminders:
      - when: battle.phase == bidding and length(battle.bids) > 0
        text: The bid to match or beat is {highest(battle.bids)}.
      - when: battle.phase == defending and battle.defence == 0
        text: The attack to meet is {battle.attack}.
    display:
      - {dice: Turns to come, faces: battle.order}
      - group: ""
        with:
          - card: fighter
            for: fighter in battle.a
            with:
              - {bar: Health, value: fighter.health - fighter.damage, of: fighter.health}
              - {pips: Open chakras, value: fighter.open_chakras, of: fighter.chakras}
              - {dice: In hand, faces: sorted(fighter.hand)}
              - {dice: In focus, faces: sorted(fighter.focus)}
              - note: "{fighter.prana} prana"
              - {note: Under attack, when: fighter in battle.target}
      - group: ""
        with:
          - card: fighter
            for: fighter in battle.b
            with:
              - {bar: Health, value: fighter.health - fighter.damage, of: fighter.health}
              - {pips: Open chakras, value: fighter.open_chakras, of: fighter.chakras}
              - {dice: In hand, faces: sorted(fighter.hand)}
              - {dice: In focus, faces: sorted(fighter.focus)}
              - note: "{fighter.prana} prana"
              - {note: Under attack, when: fighter in battle.target}
      - line: Attack of {battle.attack} on {target}
        for: target in battle.target
        from: active(battle)
        to: target
    ends: beaten(battle, battle.a) or beaten(battle, battle.b)
    outputs:
      winner: >-
        if beaten(battle, battle.a) == beaten(battle, battle.b) then "none"
        else if beaten(battle, battle.b) then "a"
        else "b"
      rounds: battle.rounds

procedures:
  square_up:
    helper: true
    inputs: {battle: fight}
    requires:
      - that: not (battle.goes_on and (beaten(battle, battle.a) or beaten(battle, battle.b)))
        else: All of one side are still out. Start everyone fresh, or pick other fighters.
    set:
      for: fighter in join(battle.a, battle.b)
      when: not battle.goes_on
      fighter.open_chakras: fighter.usual_chakras
      fighter.hand: []
      fighter.focus: []
      fighter.single_used: false
      fighter.prana: 0
      fighter.damage: 0
      fighter.aggravation: 0
      fighter.imbalances: []
      fighter.held: []

  roll_round:
    name: Roll the round
    about: Dice that were not kept in focus are lost.
    inputs: {battle: fight}
    set:
      battle.rounds: battle.rounds + 1
      battle.bidders: []
      battle.bids: []
      battle.phase: bidding
    then:
      - {for: fighter in everyone(battle), run: start_round(fighter)}
    says: Round {battle.rounds + 1}.

  bid:
    name: Bid for initiative
    about: A bid must at least match the highest. A fighter can raise its own, and both are spent.
    inputs:
      battle: fight
      fighter: {from: "one for one in everyone(battle) where length(raises(battle, one)) > 0"}
      set: {type: dice_set, from: "raises(battle, fighter)"}
    steps:
      offer: {is: "initiative(fighter, set)", label: Bid}
    set:
      battle.bidders: join(battle.bidders, list(fighter))
      battle.bids: join(battle.bids, list(offer.value))

  close_bidding:
    name: Nobody raises
    inputs: {battle: fight}
    steps:
      order: fighter for fighter in everyone(battle) by bid_of(battle, fighter)
    then:
      - begin_turn(battle, order)

  take_imbalance:
    name: Take an Imbalance
    inputs:
      battle: fight
      imbalance: {from: battle.unfaced}
      way: {choices: [penalty, limit], label: Taken as a}
    set:
      - battle.unfaced: without(battle.unfaced, list(imbalance))
      - when: way == penalty
        battle.penalties: join(battle.penalties, list(imbalance))
      - when: length(battle.unfaced) == 1
        battle.phase: turn
    says: >-
      {active(battle)} takes {imbalance} as
      {if way == penalty then "a penalty" else "a limit on what they describe"}.

  strike:
    name: Attack
    in_play: "{active(battle)} attacks"
    inputs:
      battle: fight
      target: {from: foes(battle)}
      set: {type: set_or_none, from: playable(active(battle))}
      siddhi: {type: technique, from: known(active(battle))}
    requires:
      - that: can_act(active(battle), attack)
        else: "{active(battle)} has nothing left to attack with."
    steps:
      result: {is: "act(active(battle), attack, set, siddhi)", label: Attack}
    set:
      battle.target: list(target)
      battle.attack: result.value
      battle.defence: 0
      battle.last_action: '"Attack {result.value}"'
      battle.phase: defending
    says: "{active(battle)} attacks {target}, who can defend."

  defend:
    name: Defend
    in_play: "{battle.target} defends"
    inputs:
      battle: fight
      set: {type: set_or_none, from: "playable(battle.target[1])"}
      siddhi: {type: technique, from: "known(battle.target[1])"}
    requires:
      - that: battle.defence == 0
        else: This attack has met its defence.
      - that: can_act(battle.target[1], defence)
        else: "{battle.target} has nothing left to defend with."
    steps:
      result: {is: "act(battle.target[1], defence, set, siddhi)", label: Defence}
    set:
      battle.defence: result.value
    says: The attack is {battle.attack}, and the defence {result.value}.

  settle:
    name: Settle the attack
    about: Work the harm out from the book, and enter it. It can be none.
    inputs:
      battle: fight
      damage: {type: amount, default: 0}
      aggravation: {type: amount, default: 0, about: From a Gupt Kala. It knocks nobody out.}
      imbalance: {type: text, default: "", label: "New Imbalance, if any"}
    steps:
      harm: wound(battle.target[1], damage, aggravation, imbalance)
    set:
      battle.target: []
      battle.phase: turn
    says: >-
      An attack of {battle.attack} met
      {if battle.defence == 0 then "no defence" else "a defence of {battle.defence}"}.

  use_skill:
    name: Use a skill
    inputs:
      battle: fight
      skill: skill
      set: {type: set_or_none, from: playable(active(battle))}
      siddhi: {type: technique, from: known(active(battle))}
    requires:
      - that: any(can_act(active(battle), use) for use in uses where use.is_skill)
        else: "{active(battle)} has nothing left to act with."
    steps:
      result: {is: "act(active(battle), skill, set, siddhi)", label: Skill}
    set:
      battle.last_action: '"{skill} {result.value}"'

  awaken:
    name: Open a chakra
    inputs:
      battle: fight
      set: {type: dice_set, from: action_sets(active(battle))}
      needed: {type: int, min: 1, max: 6, label: Rank needed, about: From the book.}
    requires:
      - that: active(battle).open_chakras < active(battle).chakras
        else: Every chakra of {active(battle)} is open.
    then:
      - open_chakra(active(battle), set, needed)

  keep_dice:
    name: Keep dice in focus
    inputs:
      battle: fight
      fighter: {from: one for one in everyone(battle) where length(keepable(one)) > 0}
      set: {type: dice_set, from: keepable(fighter)}
    then:
      - keep(fighter, set)
    chances:
      of: The next roll adds to this set
      that: any(die % 10 == set % 10 for die in (fighter.effort)d10)

  hold:
    name: Hold the last action going
    inputs: {battle: fight}
    requires:
      - that: battle.last_action != ""
        else: There is no action to hold.
      - that: free_slots(active(battle)) > 0
        else: "{active(battle)} has no free focus slot."
    steps:
      fighter: {is: active(battle), quiet: true}
    set:
      fighter.held: join(fighter.held, list(battle.last_action))
      battle.last_action: ""
    says: "{fighter} holds {battle.last_action} in a focus slot."

  let_go:
    name: Let a held action go
    inputs:
      battle: fight
      fighter: {from: one for one in everyone(battle) where length(one.held) > 0}
      action: {from: fighter.held}
    set:
      fighter.held: without(fighter.held, list(action))
    says: "{fighter} lets {action} go, and frees its slot."

  suffer:
    name: Harm from a hazard
    inputs:
      battle: fight
      fighter: {from: everyone(battle)}
      damage: {type: amount, default: 0}
      aggravation: {type: amount, default: 0}
      imbalance: {type: text, default: "", label: "New Imbalance, if any"}
    then:
      - wound(fighter, damage, aggravation, imbalance)
      - move_on_if_out(battle)

  alter_imbalance:
    name: Alter an Imbalance
    about: Aggravation can change one into another.
    inputs:
      battle: fight
      fighter: {from: one for one in everyone(battle) where length(one.imbalances) > 0}
      imbalance: {from: fighter.imbalances}
      becomes: {type: text, default: "", about: Leave this empty to remove it.}
    set:
      fighter.imbalances: >-
        join(without(fighter.imbalances, list(imbalance)), repeat(count(becomes != ""), becomes))
    says:
      - {when: becomes == "", text: "{fighter} is rid of {imbalance}."}
      - {when: becomes != "", text: "For {fighter}, {imbalance} becomes {becomes}."}

  earn_kharma:
    name: Earn Kharma
    inputs:
      battle: fight
      fighter: {from: "join(battle.a, battle.b)"}
      earned: {type: int, min: 1, max: 20, label: Kharma earned}
      against: {type: bool, default: false, label: Against the Dharma}
    then:
      - dharma(fighter, earned, against)

  call_in_zui:
    name: Spend Zui
    inputs:
      battle: fight
      fighter:
        from: >-
          one for one in join(battle.a, battle.b)
          where one.zui > 0 and length(consequences_for(one)) > 0
      consequence: {from: consequences_for(fighter)}
      cost: {type: int, min: 1, max: fighter.zui, label: Zui spent}
    then:
      - spend_zui(fighter, consequence, cost)

  give_up:
    name: Yield or flee
    inputs:
      battle: fight
      fighter: {from: everyone(battle)}
    set:
      battle.yielded: join(battle.yielded, list(fighter))
    then:
      - {run: move_on_if_out(battle), when: battle.phase == turn}
    says: "{fighter} leaves the fight."

  end_turn:
    name: End the turn
    in_play: End the turn of {active(battle)}
    about: Sets that are left can still pay for defences.
    inputs: {battle: fight}
    then:
      - begin_turn(battle, standing(battle, without(battle.order, list(active(battle)))))

  begin_turn:
    helper: true
    inputs: {battle: fight, order: list of fighter}
    steps:
      unfaced: first((fighter.imbalances for fighter in order), list())
    set:
      battle.order: order
      battle.unfaced: unfaced
      battle.penalties: []
      battle.last_action: ""
      battle.phase: >-
        if length(order) == 0 then between_rounds
        else if length(unfaced) > 0 then imbalances
        else turn
    says:
      - {when: length(order) > 0, text: "It is the turn of {order[1]}."}
      - {when: length(order) == 0, text: The round ends. Spare dice can be kept in focus.}

  move_on_if_out:
    helper: true
    inputs: {battle: fight}
    then:
      - run: end_turn(battle)
        when: active(battle) not in everyone(battle)

  standing:
    inputs: {battle: fight, fighters: list of fighter}
    gives: one for one in fighters where one.damage < one.health and one not in battle.yielded

  beaten:
    inputs: {battle: fight, side: list of fighter}
    gives: length(standing(battle, side)) == 0

  everyone:
    inputs: {battle: fight}
    gives: standing(battle, join(battle.a, battle.b))

  active:
    inputs: {battle: fight}
    gives: battle.order[1]

  foes:
    inputs: {battle: fight}
    gives: standing(battle, if active(battle) in battle.a then battle.b else battle.a)

  can_act:
    inputs: {fighter: fighter, use: uses}
    gives: >-
      length(action_sets(fighter)) > 0
      or any(siddhi.cost <= fighter.prana and suits(siddhi, use) for siddhi in fighter.techniques)

  bid_of:
    inputs: {battle: fight, fighter: fighter}
    gives: >-
      highest(battle.bids[n] for n in 1 to length(battle.bids) where battle.bidders[n] == fighter)

  raises:
    inputs: {battle: fight, fighter: fighter}
    gives: >-
      set for set in groupings(fighter)
      where unaided(set) > bid_of(battle, fighter) and unaided(set) >= highest(battle.bids)
