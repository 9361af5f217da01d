# The arithmetic: sizing two armies, one round between them, and recovery.
extends: rules-of-war

procedures:
  size:
    name: Size
    about: Turns two head counts into tokens. The larger army has 10, and the smaller its share.
    inputs:
      a_troops: {type: troop_count, label: First army's troops}
      b_troops: {type: troop_count, label: Second army's troops}
      scale: battle_scale
    steps:
      larger: {is: "max(a_troops, b_troops)", quiet: true}
      a_tokens:
        is: tokens_for(a_troops, larger) * scale
        label: First army's tokens
      b_tokens:
        is: tokens_for(b_troops, larger) * scale
        label: Second army's tokens
    outputs: [a_tokens, b_tokens]
    says: The first army has {plural(a_tokens, "token")}, and the second has {b_tokens}.

  exchange:
    name: Exchange
    about: One round. Each side rolls six dice, adds its offense and takes off the other's defense.
    inputs:
      a_offense: {type: points, label: First army's offense}
      a_defense: {type: points, label: First army's defense}
      b_offense: {type: points, label: Second army's offense}
      b_defense: {type: points, label: Second army's defense}
      sides: die_sides
      target: die_target
    requires:
      - that: target <= sides
        else: The target is more than the die can roll.
    steps:
      a_successes:
        is: roll_successes(6, sides, target)
        label: First army's successes
      b_successes:
        is: roll_successes(6, sides, target)
        label: Second army's successes
      a_loses:
        is: reckoning(b_successes, b_offense, a_defense)
        label: First army loses
      b_loses:
        is: reckoning(a_successes, a_offense, b_defense)
        label: Second army loses
    outputs: [a_loses, b_loses]
    says: The first army loses {plural(a_loses, "token")}, and the second loses {b_loses}.
    chances:
      - {of: The first army loses a token, that: a_loses > 0}
      - {of: The second army loses a token, that: b_loses > 0}

  recover:
    name: Recover
    about: After the battle, an army rolls a die for each token that it lost, or two if it won.
    inputs:
      lost: {type: int, min: 0, max: 100, label: Tokens lost}
      won: {type: bool, label: It won the battle}
      sides: die_sides
      target: die_target
    requires:
      - that: target <= sides
        else: The target is more than the die can roll.
    steps:
      dice: {is: "recovery_dice(lost, won)", label: Dice to roll}
      successes: roll_successes(dice, sides, target)
      recovered: {is: "min(successes, lost)", label: Tokens recovered}
    outputs: [recovered]
    says: Of {plural(lost, "token")} lost, the army recovers {recovered}.

  tokens_for:
    inputs: {troops: int, larger: int}
    gives: divide_up(10 * troops, larger)

  strength:
    about: A point for each factor held.
    inputs: {held: list of factors}
    gives: count(factor in held for factor in factors)

  roll_successes:
    inputs: {dice: int, sides: int, target: int}
    gives: count(die >= target for die in (dice)d(sides))
    dice_for: Each {target} or more is a success

  reckoning:
    about: The tokens that one side's successes and offense cost the other.
    inputs: {successes: int, offense: int, defense: int}
    gives: max(0, successes + offense - defense)

  recovery_dice:
    inputs: {lost: int, won: bool}
    gives: if won then 2 * lost else lost
