extends: genesys

units:
  force:
    about: One side of a battle, however many kinds of troops it has.
    given:
      strength: {type: force_strength, changes: true}
      leadership: {type: ranks, default: 0, changes: true}
      commander: {type: text, default: ""}
      troops: {type: list of text, default: [], about: What it is made of.}
      assets: {type: list of text, default: [], about: What a Despair could take from it.}
      description: {type: text, default: "", quiet: true}
      made_up: {type: bool, default: false, quiet: true, about: True of a sample from no book.}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}
    derived:
      name_is: {choices: [guessed, singular, plural], is: guessed, quiet: true}
      # What each battle starts from, whatever the last one left.
      usual_strength: {type: force_strength, is: strength, quiet: true}
      usual_leadership: {type: ranks, is: leadership, quiet: true}

    # The acting force keeps the symbols of its last check, and what they bought for the next.
    state:
      advantages: {type: tally, start: 0, label: Advantages to spend, quiet_at_zero: true}
      threats: {type: tally, start: 0, label: Threats to spend, quiet_at_zero: true}
      triumphs: {type: tally, start: 0, label: Triumphs to spend, quiet_at_zero: true}
      despairs: {type: tally, start: 0, label: Despairs to spend, quiet_at_zero: true}
      next_boost: {type: tally, start: 0, label: Boost dice carried over, quiet_at_zero: true}
      next_setback: {type: tally, start: 0, label: Setback dice carried over, quiet_at_zero: true}
      ability_upgrades: {type: tally, start: 0, quiet_at_zero: true}
      ability_downgrades: {type: tally, start: 0, quiet_at_zero: true}
      difficulty_upgrades: {type: tally, start: 0, quiet_at_zero: true}
      difficulty_downgrades: {type: tally, start: 0, quiet_at_zero: true}
      wavering: {type: tally, start: 0, label: Enemy units wavering, quiet_at_zero: true}
      garbled: {start: false, label: Orders garbled}

    sheet:
      title: "{force.name}"
      subtitle: "{size_words(force)}"
      blocks:
        - {text: "{force.description}", wide: true, when: force.description != ""}
        - wide: true
          stats:
            - {label: Strength, value: "{force.strength}", note: "{strengths[force.strength]}"}
            - {label: Leadership, value: "{force.leadership}", note: "{force.commander}"}
        - title: Its dice as its strength changes
          grid:
            rows: size in strengths
            columns:
              - {label: Strength, value: "{size.dice} {size}"}
              - label: Proficiency d12
                value: "{upgraded(size.dice, force.leadership).twelves}"
              - label: Ability d8
                value: "{upgraded(size.dice, force.leadership).eights}"
          note: When it is the enemy, these are challenge and difficulty dice.
        - title: Its chance of taking a phase
          grid:
            rows: size in strengths
            columns:
              - {label: Enemy, value: "{size}"}
              - for: ranks in list(0, 2, 4)
                label: Leadership {ranks}
                value: "{chance(check(force.strength, size.dice, force.leadership, ranks).success)}"
          note: By the enemy's strength and Leadership, with no other dice.
        - title: Order of battle
          wide: true
          when: length(force.troops) + length(force.assets) > 0
          stats:
            - {for: troop in force.troops, label: Troops, value: "{troop}"}
            - {for: asset in force.assets, label: Asset, value: "{asset}"}
        - title: Carried to the next check
          wide: true
          blanks:
            - label: Boost dice
            - label: Setback dice
            - label: Ability, up or down
            - label: Difficulty, up or down
            - label: Units wavering
            - label: Orders garbled
          note: Clear these once that check is rolled.
        - title: The battle so far
          wide: true
          blanks:
            - label: Strength now
            - label: Enemy strength
            - label: Phases taken
            - label: Phases lost

    cards:
      stats:
        title: "{force.name}"
        subtitle: "{size_words(force)}"
        blocks:
          - stats:
              Strength: "{force.strength}"
              Leadership: "{force.leadership}"
          - stats:
              - {label: Acting, value: "{dice_words(force, 'proficiency', 'ability')}"}
              - {label: As the enemy, value: "{dice_words(force, 'challenge', 'difficulty')}"}
              - {label: Commander, value: "{force.commander}", when: force.commander != ""}
              - {for: asset in force.assets, label: Asset, value: "{asset}"}

procedures:
  size_words:
    inputs: {force: force}
    gives: >-
      "{strengths[force.strength]} force{if force.made_up then ' · a made-up sample' else ''}"

  dice_words:
    inputs: {force: force, twelve: text, eight: text}
    steps:
      side: upgraded(force.strength, force.leadership)
    gives: >-
      if side.twelves == 0 then "{side.eights} {eight}"
      else if side.eights == 0 then "{side.twelves} {twelve}"
      else "{side.twelves} {twelve}, {side.eights} {eight}"
