# Rolling Effort, and what a set is worth.
extends: tian-shang

procedures:
  effort:
    name: Effort
    about: >-
      Dice of one facing make a set, worth 10 for each die (up to six) plus the facing. A 10 reads
      as 0. Each set of two or more is an action, and so is one single die.
    inputs:
      dice: {type: int, min: 1, max: 12}
    steps:
      facings: {is: "die % 10 for die in (dice)d10", quiet: true}
      values: {is: set_values(facings), label: Sets}
      best: highest(values)
      actions: >-
        count(group.size >= 2 for group in sets(facings))
        + count(any(group.size == 1 for group in sets(facings)))
    outputs: [best, actions]
    says: The best set is {best}, and there is enough for {plural(actions, "action")}.
    chances:
      of: A set of {size} or more
      for: size in list(2, 3, 4) where size <= dice
      that: best >= 10 * size

  action_value:
    name: Value of an action
    about: Adds a Mastery and a Siddhi to a set, and applies the cap. It needs no character.
    inputs:
      size: {type: int, min: 0, max: 20, label: Dice in the set, about: 0 for a Siddhi alone.}
      facing: {type: int, min: 0, max: 9}
      mastery: {type: bool, default: false}
      siddhi: technique
    requires:
      - that: size > 0 or siddhi != none
        else: An action needs a set or a Siddhi.
      - that: size == 0 or (facing >= siddhi.low and facing <= siddhi.high)
        else: "{siddhi} takes facings {siddhi.low} to {siddhi.high}, not {facing}."
    steps:
      rank: capped(size + count(mastery) + siddhi.rank, tiers[siddhi.tier])
      value: 10 * rank + (if size == 0 then siddhi.high else facing)
    outputs: [value, rank]

  start_round:
    name: Start a round
    about: Rolls a character's Effort, adds the dice in focus, and draws Prana from open chakras.
    inputs:
      fighter: fighter
    steps:
      hand: {is: "join(die % 10 for die in (fighter.effort)d10, fighter.focus)", quiet: true}
      values: {is: set_values(hand), label: Sets}
      best: {is: highest(values), quiet: true}
      prana: fighter.prana + fighter.open_chakras * fighter.prana_per_chakra
    outputs: [best, values, prana]
    set:
      fighter.hand: hand
      fighter.focus: []
      fighter.prana: prana
      fighter.single_used: false
    says:
      - "{fighter} has {prana} Prana, and these sets: {values}."
      - when: length(fighter.imbalances) > 0
        text: "To take as a penalty or a limit: {fighter.imbalances}."
    dice_for: "Effort of {fighter}: dice that match make sets"

  initiative:
    name: Bid for initiative
    about: The highest bid goes first, and the set is spent. Bid again to raise.
    inputs:
      fighter: fighter
      set: {type: dice_set, from: groupings(fighter)}
    steps:
      value: {is: unaided(set), label: Bid}
    set:
      fighter.hand: without(fighter.hand, dice_in(set))
    says: "{fighter} bids {value}."

  act:
    name: Act
    about: Spends a set, a Siddhi or both on an attack, a defence or a skill.
    inputs:
      fighter: fighter
      use: uses
      set: {type: set_or_none, from: playable(fighter)}
      siddhi: {type: technique, from: known(fighter)}
    requires:
      - that: fighter.prana >= siddhi.cost
        else: "{siddhi} costs {siddhi.cost} Prana, and {fighter} has {fighter.prana}."
      - that: suits(siddhi, use)
        else: "{siddhi} is {siddhi.keywords}, so it cannot be used for {use}."
    steps:
      mastery: {is: use in fighter.masteries, quiet: true}
      result: action_value(set // 10, set % 10, mastery, siddhi)
      rank: result.rank
      value: result.value
    outputs: [value, rank]
    set:
      fighter.hand: without(fighter.hand, dice_in(set))
      fighter.single_used: fighter.single_used or set // 10 == 1
      fighter.prana: fighter.prana - siddhi.cost
    says:
      - "{fighter}: {use} {value}{if mastery then ', with Mastery' else ''}."
      - when: siddhi != none
        text: "{siddhi} costs {siddhi.cost} Prana. {siddhi.power}"
      - when: siddhi.gupt_kala
        text: It is a Gupt Kala, and causes Aggravation.
      - when: length(feats(use, rank)) > 0
        text: "Enough for: {feats(use, rank)}."

  keep:
    name: Keep dice in focus
    about: They join the next round's roll.
    inputs:
      fighter: fighter
      set: {type: dice_set, from: keepable(fighter)}
    steps:
      slots: {is: free_slots(fighter) - set // 10, label: Slots still free}
    set:
      fighter.hand: without(fighter.hand, dice_in(set))
      fighter.focus: join(fighter.focus, dice_in(set))
    says: "{fighter} keeps the set {set} in focus."
    chances:
      of: The next roll adds to this set
      that: any(die % 10 == set % 10 for die in (fighter.effort)d10)

  set_values:
    inputs: {facings: pool of int}
    gives: 10 * capped(group.size, none) + group.face for group in sets(facings)

  unaided:
    inputs: {set: int}
    gives: 10 * capped(set // 10, none) + set % 10

  capped:
    inputs: {rank: int, tier: tiers}
    gives: if tier.cap == 0 then rank else min(rank, tier.cap)

  dice_in:
    inputs: {set: int}
    gives: repeat(set // 10, set % 10)

  groupings:
    about: Every set that the dice in hand can make, since three alike are also a pair or a single.
    inputs: {fighter: fighter}
    gives: >-
      sorted(10 * size + group.face for group in sets(fighter.hand) for size in 1 to group.size)

  action_sets:
    about: Only one action in a round can use a single die.
    inputs: {fighter: fighter}
    gives: set for set in groupings(fighter) where set // 10 >= 2 or not fighter.single_used

  playable:
    inputs: {fighter: fighter}
    gives: join(action_sets(fighter), list(0))

  keepable:
    inputs: {fighter: fighter}
    gives: set for set in groupings(fighter) where set // 10 <= free_slots(fighter)

  free_slots:
    inputs: {fighter: fighter}
    gives: fighter.slots - length(fighter.focus) - length(fighter.held)

  known:
    inputs: {fighter: fighter}
    gives: siddhi for siddhi in siddhis where siddhi == none or siddhi in fighter.techniques

  suits:
    about: An Offensive technique can only attack, and a Defensive one only defend.
    inputs: {siddhi: siddhis, use: uses}
    steps:
      offensive: any(word in list("Offensive", "offensive") for word in siddhi.keywords)
      defensive: any(word in list("Defensive", "defensive") for word in siddhi.keywords)
    gives: >-
      (not offensive and not defensive) or (offensive and use == attack)
      or (defensive and use == defence)

  feats:
    about: The Effect Chart's lines for this rank of a skill.
    inputs: {use: uses, rank: int}
    gives: row.feat for row in effects where row.skill == use.use and row.rank == rank
