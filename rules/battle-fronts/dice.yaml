# The arithmetic of one front. A whole battle is built from the same helpers.
extends: battle-fronts

procedures:
  weigh_in:
    name: Weigh-in
    about: Adds up one army's dice. Share them evenly, with any spare ones to the first fronts.
    inputs:
      players: {type: int, min: 1, max: 20}
      awards: {type: award_list, label: Dice awarded for each argument}
    steps:
      dice: {is: players + sum(awards), label: Dice in all}
      fronts: {is: "share_out(dice, players)", label: Shared out}
    outputs: [dice, fronts]
    says: The army has {plural(dice, "die", "dice")}.

  engage:
    name: Engage
    about: Two fronts roll against each other, once their orders are shown.
    inputs:
      a_dice: {type: front_dice, label: First front's dice}
      a_order: {type: orders, label: First front's order}
      a_attrition: {type: wear, default: 0, label: First front's attrition}
      a_bonus: {type: die_bonus, label: First front's bonus}
      b_dice: {type: front_dice, label: Second front's dice}
      b_order: {type: orders, label: Second front's order}
      b_attrition: {type: wear, default: 0, label: Second front's attrition}
      b_bonus: {type: die_bonus, label: Second front's bonus}
    steps:
      a_best:
        is: best_die(a_dice, die_size(a_order, b_order), a_bonus - a_attrition)
        label: First front's best die
      b_best:
        is: best_die(b_dice, die_size(b_order, a_order), b_bonus - b_attrition)
        label: Second front's best die
      a_worn: {is: count(a_best < b_best), label: First front gains attrition, quiet: true}
      b_worn: {is: count(b_best < a_best), label: Second front gains attrition, quiet: true}
      a_lost: {is: "count(doubles(b_best, a_best))", label: First front loses a die, quiet: true}
      b_lost: {is: "count(doubles(a_best, b_best))", label: Second front loses a die, quiet: true}
      flashpoint: {is: a_best == b_best, quiet: true}
    outputs: [a_worn, b_worn, a_lost, b_lost, flashpoint]
    says:
      - when: flashpoint
        text: The best dice match. This is a flashpoint.
      - when: not flashpoint
        text: >-
          The {if a_worn == 1 then "first" else "second"} {options.front_name} gains 1
          attrition{if a_lost + b_lost == 1 then ", and loses a die" else ""}.
    chances:
      - {of: The first wins, that: a_best > b_best}
      - {of: The second wins, that: b_best > a_best}

  battle_roll:
    name: Battle roll
    about: One front's best die. The lower gains 1 attrition, and at half or less it loses the die.
    inputs:
      dice: front_dice
      beaten: {type: bool, default: false, label: Its order was beaten}
      attrition: {type: wear, default: 0}
      bonus: die_bonus
    steps:
      score: {is: "best_die(dice, sides_when(beaten), bonus - attrition)", label: Best die}

  morale:
    name: Morale
    about: >-
      A front rolls a d20 for each of its dice, and each one below its attrition withdraws. With a
      healer, each one that shows 20 or equals the attrition removes 1 attrition.
    inputs:
      dice: front_dice
      attrition: wear
      healer: {type: bool, default: false, label: A healer commands}
      bonus: {type: die_bonus, label: Morale bonus}
    steps:
      faces: {is: (dice)d20, quiet: true}
      withdrawn: {is: "withdrawing(faces, attrition, bonus)", label: Dice that withdraw}
      healed: {is: "if healer then healing(faces, attrition) else 0", label: Attrition healed}
    outputs: [withdrawn, healed]
    says: >-
      The {options.front_name} has {plural(dice - withdrawn, "die", "dice")} left, at attrition
      {attrition - healed}.
    chances: {of: A die withdraws, that: withdrawn > 0}
    dice_for: "Morale: each die needs {max(1, attrition - bonus)}"

  share_out:
    inputs: {dice: int, fronts: int}
    gives: dice // fronts + count(seat <= dice % fronts) for seat in 1 to fronts

  beats:
    inputs: {ours: orders, theirs: orders}
    gives: ours.beats == theirs.order

  sides_when:
    inputs: {beaten: bool}
    gives: if beaten then 12 else 20

  die_size:
    inputs: {ours: orders, theirs: orders}
    gives: sides_when(beats(theirs, ours))

  modified:
    inputs: {face: int, modifier: int}
    gives: max(1, face + modifier)

  best_die:
    inputs: {dice: int, sides: int, modifier: int}
    gives: modified(highest((dice)d(sides)), modifier)
    dice_for: The best die counts, at {signed(modifier)}

  doubles:
    inputs: {higher: int, lower: int}
    gives: higher >= 2 * lower

  withdrawing:
    inputs: {faces: pool of int, attrition: int, bonus: int}
    gives: count(face < attrition - bonus for face in faces)

  healing:
    inputs: {faces: pool of int, attrition: int}
    gives: min(attrition, count(face == 20 or face == attrition for face in faces))

  order_name:
    about: What this campaign calls an order.
    inputs: {order: orders}
    gives: >-
      if order == assault then options.assault_name
      else if order == defend then options.defend_name
      else options.manoeuvre_name
