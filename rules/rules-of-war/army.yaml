extends: rules-of-war

units:
  army:
    about: A head count, and the factors in which it can claim an edge.
    given:
      troops: {type: troop_count, about: The head count.}
      edges:
        type: list of factors
        default: []
        most: 6
        about: The factors that it can claim. One that both armies claim starts as nobody's.
      description: {type: text, default: "", quiet: true}
      based_on: {type: text, default: "", quiet: true, about: Where its figures come from.}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}
    derived:
      name_is: {choices: [guessed, singular, plural], is: guessed, quiet: true}

    sheet:
      title: "{army.name}"
      subtitle: "{army.troops} troops"
      blocks:
        - text: "{army.description}"
          wide: true
          when: army.description != ""
        - wide: true
          stats:
            - {label: Troops, value: "{army.troops}"}
            - {label: Strength, value: "{strength(army.edges)}", note: if no edge is disputed}
            - label: Chaos
              value: "6d{options.sides}"
              note: "each {options.target}+ is a success"
        - title: Factors
          grid:
            rows: factor in factors
            columns:
              Factor: "{factor}"
              Covers: "{factor.covers}"
              Edge: "{if factor in army.edges then 'claimed' else '–'}"
          note: Only a clear edge gives Strength. Missions can win or lose it.
        - title: Tokens by the size of the foe
          grid:
            rows: foe in (divide_up(army.troops * halves, 2) for halves in list(1, 2, 3, 4, 6, 10))
            columns:
              Foe's troops: "{foe}"
              This army: "{size(army.troops, foe).a_tokens}"
              The foe: "{size(army.troops, foe).b_tokens}"
          note: Multiply both for a longer battle.
        - title: Tokens
          wide: true
          track: {total: 20, every: 1}
          note: Start at this battle's count, and cross off each token lost.
        - title: This round
          wide: true
          blanks:
            - {label: Offense}
            - {label: Defense}
            - {label: Successes}
            - {label: Tokens lost}
        - wide: true
          when: army.based_on != ""
          stats:
            Source: "{army.based_on}"

    cards:
      stats:
        title: "{army.name}"
        subtitle: "{army.troops} troops"
        blocks:
          - grid:
              rows: factor in factors
              columns:
                Factor: "{factor}"
                Edge: "{if factor in army.edges then 'claimed' else '–'}"
          - text: "**Strength** {strength(army.edges)}, if no edge is disputed."
