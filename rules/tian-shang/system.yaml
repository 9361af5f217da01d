format: 1
id: tian-shang
name: Tian Shang
about: Kung-fu heroes who act with matched sets of ten-sided dice.
credit: Follows the designer's previews of “Tian Shang” and its sister game “Lone Wolf Fists”.
notices:
  - >-
    The previews give no numbers for techniques, degrees, damage, minions or death, and one line of
    the Effect Chart. Whatever is marked “made up” is our sample, and is not the game's.

rulings:
  - Facings are 0 to 9, with a 10 read as 0. A set's value is 10 × its rank + its facing.
  - >-
    The cap is rank 6 with no technique, Mastery included, and 7 with a Novice or Expert one. A
    Master or Ultimate one lifts it. It lowers the rank and keeps the facing, so seven 3s are 63.
  - >-
    A Siddhi used alone has its own rank and the highest facing in its range. A Mastery still adds
    to it. An action takes one Siddhi.
  - >-
    The highest bid by value goes first, and a set that was bid is spent. A bid is not an action.
    It must at least match the highest so far. Ties go in the order that the fighters were listed.
  - A focus slot keeps one die or holds one action. Prana carries over from round to round.
  - >-
    The GM enters damage, new Imbalances and the rank that a chakra needs. A full health track puts
    a fighter out.

types:
  technique:
    type: siddhis
    default: none
    choice_label: "{siddhi}{if siddhi == none then '' else ' ({siddhi.cost} Prana)'}"
  amount: {type: int, min: 0, max: 999}
  skill: {type: uses, from: use for use in uses where use.is_skill}
  dice_set: {type: int, about: Such as 27 for two 7s.}
  set_or_none: {type: int, about: "Such as 27 for two 7s, or 0 for a Siddhi alone."}
  facings: {type: pool of int, min: 0, max: 9}

charts:
  uses:
    about: What a set can pay for.
    rows:
      - {use: attack, label: Attack, is_skill: false, covers: striking a foe}
      - {use: defence, label: Defence, is_skill: false, covers: meeting an attack}
      - {use: power, label: Power, is_skill: true, covers: force}
      - {use: finesse, label: Finesse, is_skill: true, covers: agility}
      - {use: endurance, label: Endurance, is_skill: true, covers: stamina}
      - {use: senses, label: Senses, is_skill: true, covers: noticing}
      - {use: intellect, label: Intellect, is_skill: true, covers: thinking}
      - {use: heart, label: Heart, is_skill: true, covers: charm}
      - {use: spirit, label: Spirit, is_skill: true, covers: the psychic}

  tiers:
    about: The highest rank that a technique of each tier allows. A `cap` of 0 is no cap.
    rows:
      - {tier: none, label: No technique, cap: 6}
      - {tier: novice, label: Novice, cap: 7}
      - {tier: expert, label: Expert, cap: 7}
      - {tier: master, label: Master, cap: 0}
      - {tier: ultimate, label: Ultimate, cap: 0}
