# What the previews leave to the book. Add your own rows from a file of your own:
#
#   extends: tian-shang
#   add_rows:
#     siddhis:
#       - {siddhi: my-palm, label: My Palm, tier: novice, rank: 1, low: 6, high: 8, cost: 2}
extends: tian-shang

charts:
  siddhis:
    about: >-
      Techniques. One takes sets of the facings `low` to `high`, and costs Prana. Maitreya's Palm
      takes 6 to 8, but it has no row, as its other numbers are not published.
    columns:
      siddhi: text
      label: text
      tier: key of tiers
      rank: int
      low: int
      high: int
      cost: int
      keywords: list of text
      gupt_kala: bool
      power: text
    rows:
      - {siddhi: none, label: No Siddhi, tier: none, low: 0, high: 9}
      - siddhi: falling-gate
        label: Falling Gate (made up)
        tier: master
        rank: 3
        low: 6
        high: 8
        cost: 6
        keywords: [Offensive]
        power: The blow comes down like a city gate, and the ground cracks under it.
      - siddhi: reed-in-the-wind
        label: Reed in the Wind (made up)
        tier: novice
        rank: 1
        low: 0
        high: 4
        cost: 2
        keywords: [Defensive]
        power: You bend flat beneath the strike, and spring back.
      - siddhi: ox-shoulders
        label: Ox Shoulders (made up)
        tier: expert
        rank: 2
        low: 3
        high: 7
        cost: 4
        power: For one breath, no load is heavy.
      - siddhi: sour-whisper
        label: Sour Whisper (made up)
        tier: novice
        rank: 1
        low: 5
        high: 9
        cost: 2
        keywords: [Offensive]
        gupt_kala: true
        power: A few soft words that the target cannot stop hearing.

  effects:
    name: Effect Chart
    about: What a rank of a skill does, as a `feat` to attempt and as a `hazard` to suffer.
    columns: {effect: text, skill: key of uses, rank: int, feat: text, hazard: text}
    rows:
      - effect: power-4
        skill: power
        rank: 4
        feat: Lift a car
        hazard: A falling boulder as heavy as a car

  lores:
    about: The organisations that teach. The GM spends Zui on their `consequences`.
    columns:
      lore: text
      label: text
      masteries: keys of uses
      techniques: keys of siddhis
      places: list of text
      treasures: list of text
      members: list of text
      dharma: text
      triggers: list of text
      consequences: list of text
    rows:
      - lore: gatekeepers
        label: The Gatekeepers (made up)
        masteries: [power, endurance, senses]
        techniques: [falling-gate, ox-shoulders]
        places: [The door with no wall]
        treasures: [A key as long as a spear]
        members: [Aunt Hinge]
        dharma: Let the harmless pass.
        triggers: [Shelter a traveller, Hold a door against the odds]
        consequences: [A door is barred to you, A senior comes to test you, Your name is struck off]
      - lore: marsh-choir
        label: The Marsh Choir (made up)
        masteries: [finesse, heart, spirit]
        techniques: [reed-in-the-wind, sour-whisper]
        places: [The drowned theatre]
        treasures: [A flute that plays under water]
        members: [The Second Soprano]
        dharma: Never let a secret die.
        triggers: [Learn what was hidden, Pass a secret on]
        consequences: [A secret of yours is sung, An old debt is called in]
