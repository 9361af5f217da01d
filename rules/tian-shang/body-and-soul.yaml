# Chakras, health and Imbalances, Kharma and Zui.
extends: tian-shang

procedures:
  open_chakra:
    name: Open a chakra
    about: It costs a set, to which Spirit Mastery adds a rank.
    inputs:
      fighter: fighter
      set: {type: dice_set, from: action_sets(fighter)}
      needed: {type: int, min: 1, max: 6, label: Rank needed, about: From the book.}
    requires:
      - that: fighter.open_chakras < fighter.chakras
        else: Every chakra of {fighter} is open.
      - that: set // 10 + count(uses[spirit] in fighter.masteries) >= needed
        else: The set is short of the rank needed.
    steps:
      opened: {is: fighter.open_chakras + 1, label: Chakras open}
    set:
      fighter.open_chakras: opened
      fighter.hand: without(fighter.hand, dice_in(set))
      fighter.single_used: fighter.single_used or set // 10 == 1
    says: "{fighter} spends {set} to open a chakra."

  wound:
    name: Take harm
    about: Marks damage and Aggravation. The amounts and any Imbalance come from the book.
    inputs:
      fighter: fighter
      damage: {type: amount, default: 0, label: Damage taken}
      aggravation: {type: amount, default: 0, label: Aggravation taken, about: From a Gupt Kala.}
      imbalance: {type: text, default: "", label: "New Imbalance, if any"}
    steps:
      filled: {is: "min(fighter.damage + damage, fighter.health)", label: Damage now}
      aggravated: {is: fighter.aggravation + aggravation, label: Aggravation now}
    outputs: [filled, aggravated]
    set:
      - fighter.damage: filled
        fighter.aggravation: aggravated
      - when: imbalance != ""
        fighter.imbalances: join(fighter.imbalances, list(imbalance))
    says:
      - "{fighter} has {filled} damage of {fighter.health}, and {aggravated} Aggravation."
      - {when: imbalance != "", text: "New Imbalance: {imbalance}."}
      - {when: filled == fighter.health, text: "{fighter} is out."}

  dharma:
    name: Earn Kharma
    about: For acting in line with a Dharma, greater or minor, or against it.
    inputs:
      fighter: fighter
      earned: {type: int, min: 1, max: 20, label: Kharma earned}
      against: {type: bool, default: false, label: Against the Dharma}
    steps:
      kharma: {is: fighter.kharma + earned, label: Kharma now}
      zui: {is: fighter.zui + (if against then earned else 0), label: Zui now}
    outputs: [kharma, zui]
    set:
      fighter.kharma: kharma
      fighter.zui: zui
    says: "{fighter} earns {earned} Kharma{if against then ', and as much Zui' else ''}."

  spend_zui:
    name: Spend Zui
    about: The GM picks from the list of any Lore that the character is tied to.
    inputs:
      fighter: fighter
      consequence: {from: consequences_for(fighter)}
      cost: {type: int, min: 1, max: 20, label: Zui spent}
    requires:
      - that: fighter.zui >= cost
        else: "{fighter} has only {fighter.zui} Zui."
    steps:
      zui: {is: fighter.zui - cost, label: Zui left}
    set:
      fighter.zui: zui
    says: "Zui catches up with {fighter}: {consequence}."

  consequences_for:
    inputs: {fighter: fighter}
    gives: consequence for lore in fighter.ties for consequence in lore.consequences
