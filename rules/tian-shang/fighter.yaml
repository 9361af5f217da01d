extends: tian-shang

units:
  fighter:
    about: A hero or an enemy. Copy the numbers of its degree from the book. All of it is public.
    given:
      degree: {type: text, default: ""}
      effort: {type: int, min: 1, max: 12, about: The dice that it rolls each round.}
      slots: {type: int, min: 0, max: 12, label: Focus slots}
      health: {type: int, min: 1, max: 999, about: The length of its health track.}
      chakras: {type: int, min: 1, max: 12}
      open_chakras: {type: int, min: 0, max: chakras, changes: true}
      prana_per_chakra: {type: int, min: 0, max: 50, about: What an open chakra gives each round.}
      masteries: {type: list of skill, default: []}
      techniques:
        type: list of siddhis
        from: siddhi for siddhi in siddhis where siddhi != none
        default: []
        about: Its Siddhis and Gupt Kala.
      ties: {type: list of lores, default: [], label: Lores}
      greater_dharma: {type: text, default: "", label: Greater Dharma}
      kharma: {type: amount, default: 0, changes: true, quiet_at_zero: true}
      zui: {type: amount, default: 0, changes: true, quiet_at_zero: true}
      description: {type: text, default: "", quiet: true}
      made_up: {type: bool, default: false, quiet: true, about: True of a sample from no book.}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}
    derived:
      usual_chakras: {is: open_chakras, min: 0, label: Chakras open as a fight starts, quiet: true}
    state:
      hand: {type: facings, start: [], most: 24, label: Dice in hand}
      focus: {type: facings, start: [], label: Dice in focus}
      single_used: {start: false, label: Has acted with a single die}
      prana: {type: amount, start: 0}
      damage: {start: 0, min: 0, max: health}
      aggravation: {type: amount, start: 0, quiet_at_zero: true}
      imbalances: {type: list of text, start: []}
      held: {type: list of text, start: [], label: Actions held}

    sheet:
      title: "{fighter.name}"
      subtitle: "{degree_words(fighter)}"
      blocks:
        - {text: "{fighter.description}", wide: true, when: fighter.description != ""}
        - wide: true
          stats:
            - {label: Effort, value: "{fighter.effort}d10"}
            - {label: Focus slots, value: "{fighter.slots}"}
            - {label: Health, value: "{fighter.health}"}
            - {label: Chakras, value: "{fighter.chakras}", note: "{fighter.open_chakras} open"}
            - {label: Prana, value: "{fighter.prana_per_chakra}", note: for each open chakra}
        - title: Techniques
          wide: true
          when: length(fighter.techniques) > 0
          grid:
            rows: siddhi in fighter.techniques
            columns:
              - {label: Technique, value: "{siddhi}", note: "{kind_words(siddhi)}"}
              - {label: Rank, value: "{signed(siddhi.rank)}"}
              - {label: Facings, value: "{siddhi.low}–{siddhi.high}"}
              - {label: Prana, value: "{siddhi.cost}"}
              - {label: Power, value: "{siddhi.power}"}
        - title: Training
          stats:
            - {label: Masteries, value: "{fighter.masteries}"}
            - {label: Lores, value: "{fighter.ties}"}
        - title: Dharma
          when: fighter.greater_dharma != "" or length(fighter.ties) > 0
          stats:
            - label: Greater
              value: "{fighter.greater_dharma}"
              when: fighter.greater_dharma != ""
            - {for: lore in fighter.ties, label: Minor, value: "{lore.dharma}"}
        - title: Dice
          wide: true
          blanks:
            - label: This round's sets
            - label: Initiative bid
        - title: Focus slots
          wide: true
          when: fighter.slots > 0
          blanks:
            - {for: slot in 1 to fighter.slots, label: "Slot {slot}"}
        - title: Tokens
          wide: true
          blanks:
            - label: Prana
            - label: Open chakras
            - label: Aggravation
            - label: Kharma
            - label: Zui
        - title: Health
          wide: true
          track: {total: fighter.health, every: 1}
        - title: Imbalances
          wide: true
          blanks:
            - label: Taken as a penalty
            - label: Taken as a limit on what you describe

    cards:
      stats:
        title: "{fighter.name}"
        subtitle: "{degree_words(fighter)}"
        blocks:
          - stats:
              Effort: "{fighter.effort}d10"
              Slots: "{fighter.slots}"
              Health: "{fighter.health}"
          - stats:
              Chakras: "{fighter.open_chakras} of {fighter.chakras} open"
              Prana: "{fighter.prana_per_chakra} a round for each open chakra"
              Masteries: "{fighter.masteries}"
              Techniques: "{fighter.techniques}"

procedures:
  degree_words:
    inputs: {fighter: fighter}
    gives: >-
      if fighter.made_up then "Made up: not the game's numbers"
      else if fighter.degree == "" then "" else "Degree: {fighter.degree}"

  kind_words:
    inputs: {siddhi: siddhis}
    gives: >-
      join(list("{tiers[siddhi.tier]} {if siddhi.gupt_kala then 'Gupt Kala' else 'Siddhi'}"),
      siddhi.keywords)
