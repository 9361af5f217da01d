format: 1
id: battle-fronts
name: Battle Fronts
about: Each player commands a front, with a pool of dice and a secret order. For OSR games.
credit: Follows the blog post “Universal Battle and War Framework”.

# Commanders, leadership, supplies, sieges, favoured orders, killers and fearlessness are not
# here, because each battle has its own.
options:
  rout_share:
    label: Per cent of dice lost for a rout
    choices: [50, 75]
    default: 50
    ruling: A rout comes when at least this share is lost, with the dice that withdrew.
  reinforcement: {type: bool, default: false, about: Players can pass a die to a neighbour.}
  two_against_one: {type: bool, default: false, about: A front with no foe joins another fight.}
  merging: {type: bool, default: false, about: A front's last die can join a neighbour.}
  last_stand: {type: bool, default: false, about: A commander with no front flees or stands.}
  events:
    label: Battlefield events
    choices: [never, natural-1, level]
    default: never
    about: >-
      Or natural-1, for a 1 on a battle d20, or level, for a morale die at the commander's level.
  assault_name: {type: text, default: assault, label: Word for assault, about: Such as charge.}
  defend_name: {type: text, default: defend, label: Word for defend, about: Such as shield-wall.}
  manoeuvre_name:
    type: text
    default: manoeuvre
    label: Word for manoeuvre
    about: Such as harass.
  front_name: {type: text, default: front, label: Word for a front, about: Such as sector.}

rulings:
  - Spare dice go to the first fronts. An army has at least one die.
  - Modifiers come before comparing, and a modified die is at least 1. Exactly double loses the die.
  - Of several flashpoints the players pick one. One that is lost or not played changes nothing.
  - >-
    A healer's dice are all read against the attrition before healing. Each heals at most 1, down
    to 0.
  - >-
    A killer's d4 and the dice that it faces are unmodified. It cannot take a die that was doubled,
    a friendly match does nothing, and it counts for neither morale nor rout.
  - A favoured order is twice as likely as either other. The GM sets the size of a morale bonus.
  - >-
    The better of two attackers faces the lone front's best die, and a single die faces both. The
    lone front harms the one that it beats by more, or on a tie the first.
  - >-
    A third front against one merges with the weaker of the pair. Merged fronts keep the higher
    attrition. A neighbour is the next front still standing, on either hand.
  - Each of a pair can harm the lone front. The lone front's killer strikes the one that it harms.
  - A front with no foe faces the nearest enemy that has none. Failing that, it rolls only morale.
  - >-
    In forecasts, orders are random, the heroes win half their flashpoints, and both sides rout at
    the share.

types:
  front_dice: {type: int, min: 1, max: 20}
  wear: {type: int, min: 0, max: 30}
  die_bonus: {type: int, min: 0, max: 10, default: 0}
  award_list: {type: list of int, min: 0, max: 6, most: 50}
  supply_dice:
    type: int
    min: -10
    max: 20
    about: Dice added to the enemy's pool, or taken from it, before the arguments.
  habit:
    choices: [none, assault, defend, manoeuvre]
    about: Orcs favour assault, dwarves defend, and elves manoeuvre.
  character_level: {type: int, min: 1, max: 20}
  hit_die_sides: {type: int, min: 2, max: 20, label: Sides of a Hit Die}
  hit_points: {type: int, min: 0, max: 500, label: Hit points}

charts:
  orders:
    - {order: assault, label: Assault, beats: manoeuvre}
    - {order: defend, label: Defend, beats: assault}
    - {order: manoeuvre, label: Manoeuvre, beats: defend}

  roles:
    about: Each player can pick one, whatever their class.
    columns: {role: text, label: text, bonus: int, most_award: int}
    rows:
      - {role: none, label: No role}
      - {role: healer, label: Healer}
      - {role: sneak, label: Sneak}
      - {role: arcane, label: Arcane, most_award: 2}
      - {role: fighter, label: Fighter, bonus: 4}

  leaders:
    - {leadership: ordinary, label: Ordinary, arguments: 0}
    - {leadership: genius, label: Genius, arguments: 1}
    - {leadership: blunderer, label: Blunderer, arguments: -1}

  sieges:
    - {defender: none, label: No siege}
    - {defender: heroes, label: The heroes defend}
    - {defender: enemy, label: The enemy defends}
