format: 1
id: genesys
name: Mass Combat for Genesys
about: A battle in phases, each settled by one check with the narrative dice.
credit: >-
  Follows “Optional Rule: Mass Combat” by Swordbreaker, for Genesys games set in Rokugan. The dice
  are those of the Genesys core rules.

rulings:
  - >-
    The source's symbols are garbled in two places. It is a Triumph that makes a wavering enemy run,
    and only that unit runs. Dice added for the acting force are boost dice, and those against it
    setback dice.
  - The Triumph that makes a wavering unit run can still be spent.
  - >-
    Strength stays within 1 to 6. A symbol is spent once, and a choice can be bought again while it
    is affordable.
  - >-
    In a forecast, a battle has 3 phases unless told otherwise, the side that takes more of them
    wins, and Triumphs and Despairs buy reinforcements.

types:
  force_strength:
    type: int
    min: 1
    max: 6
    about: 1 trivial, 2 significant, 3 imposing, 4 staggering, 5 vast, 6 overwhelming.
  ranks:
    type: int
    min: 0
    max: 5
    about: The commander's ranks. One who is dead, down or cut off gives 0.
  extra_dice:
    type: int
    min: 0
    max: 10
    about: For weather, ground, defences, intelligence and supply.
  tally: {type: int, min: 0, max: 60}

charts:
  strengths:
    - {dice: 1, label: Trivial, example: two or three squadrons (guntai)}
    - {dice: 2, label: Significant, example: two or three companies (kaisha)}
    - {dice: 3, label: Imposing, example: a legion (daibutai)}
    - {dice: 4, label: Staggering, example: two or three legions}
    - {dice: 5, label: Vast, example: an army (go-hatamoto)}
    - {dice: 6, label: Overwhelming, example: several armies}
