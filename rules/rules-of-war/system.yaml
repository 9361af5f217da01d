format: 1
id: rules-of-war
name: The Rules of War
about: Size tokens and six factors of Strength settle a battle, in any game.
credit: Follows “The Rules of War” by Jarvis Mishler, after Sun Tzu.

options:
  sides:
    label: Sides of a success die
    type: int
    min: 2
    max: 100
    default: 6
    ruling: The author balanced the rules on a d10 at 8+. Your own game's success dice will do too.
  target:
    label: A die succeeds on
    type: int
    min: 2
    max: 100
    default: 4
    ruling: On a d6, 5+ makes Strength count for more, and 3+ for less.

rulings:
  - Both sides take their losses at once. A loss is never below 0, nor above the tokens left.
  - If both sides reach 0 nobody wins, and both recover as losers. So too if they break off.
  - Recovery never brings back more tokens than were lost.
  - A tied mission leaves its factor where it was. A factor that a hero gave up is nobody's.
  - Each side splits its Strength in secret.

types:
  troop_count: {type: int, min: 1, max: 1000000000}
  token_count: {type: int, min: 1, max: 100}
  points: {type: int, min: 0, max: 6}
  successes: {type: int, min: 0, max: 20}
  battle_scale:
    type: int
    min: 1
    max: 10
    default: 1
    about: Multiplies both sides' tokens, for a longer battle.
  die_sides: {type: int, min: 2, max: 100, default: options.sides, label: Sides of a success die}
  die_target: {type: int, min: 2, max: sides, default: options.target, label: A die succeeds on}

charts:
  factors:
    about: Each gives 1 Strength to the side with a clear edge, or else to nobody.
    rows:
      - {factor: way, label: The Way, covers: morale}
      - {factor: heaven, label: Heaven, covers: the weather and the hour}
      - {factor: earth, label: Earth, covers: the ground}
      - {factor: leadership, label: Leadership, covers: the commanders}
      - {factor: discipline, label: Discipline, covers: training and support}
      - {factor: steel, label: Steel, covers: weapons and technology}

  mission_results:
    - {winner: a, label: The first army wins}
    - {winner: b, label: The second army wins}
    - {winner: none, label: A tie}

tables:
  missions:
    name: Spotlight missions
    about: Something for heroes to try between rounds, and the factor at stake.
    made_up: true
    roll: d12
    rows:
      - {roll: 1, label: Win back the banner, text: For the Way.}
      - {roll: 2, label: Expose a false prophecy, text: For the Way.}
      - {roll: 3, label: Lead a march by night, text: For Heaven.}
      - {roll: 4, label: Bargain with the storm-caller, text: For Heaven.}
      - {roll: 5, label: Find the goat path, text: For Earth.}
      - {roll: 6, label: Open the sluice gates, text: For Earth.}
      - {roll: 7, label: Challenge their general, text: For Leadership.}
      - {roll: 8, label: Steal tomorrow's orders, text: For Leadership.}
      - {roll: 9, label: Bring the wagons through, text: For Discipline.}
      - {roll: 10, label: Sound a false retreat, text: For Discipline.}
      - {roll: 11, label: Wreck the siege engines, text: For Steel.}
      - {roll: 12, label: Break into the armoury, text: For Steel.}
