extends: genesys

summary:
  title: Mass Combat for Genesys
  subtitle: Cut the battle into phases, by time or by events. One check settles each.
  blocks:
    - title: The check
      text: |
        The acting force is usually the heroes' side. Its strength gives the **ability** dice, and
        the enemy's the **difficulty** dice. Upgrade each side once for each rank of its
        commander's Leadership, if that commander can still lead. Add boost and setback dice for
        weather, ground, defences, intelligence and supply.

        An upgrade turns a d8 into a d12, or adds a d8 if none is left. Downgrades come last, and
        only turn one back. Failures (F) cancel successes (S), and threats (T) cancel advantages
        (A). A Triumph is also an S and a Despair an F, but their own effects always stand. With
        an S left, the force takes an objective, gains ground or holds. Otherwise the enemy does.
    - title: Strength
      grid:
        rows: size in strengths
        columns:
          Force: "{size}"
          Dice: "{size.dice}"
          Such as: "{size.example}"
      note: Quality counts too. A thousand peasants may equal five hundred samurai.
    - title: Chance of success
      grid:
        rows: ours in strengths
        columns:
          - {label: Ours, value: "{ours}"}
          - for: theirs in strengths
            label: v {theirs.dice}
            value: "{chance(check(ours.dice, theirs.dice).success)}"
      note: By the enemy's strength, with no leaders and no other dice.
    - title: Advantages and Triumphs
      grid:
        rows: choice in spends where choice.triumphs > 0
        columns:
          Cost: "{short_cost(choice)}"
          Buys: "{choice}. {choice.text}"
      note: A Triumph can pay any cost in A.
    - title: Threats and Despairs
      grid:
        rows: choice in spends where choice.despairs > 0
        columns:
          Cost: "{short_cost(choice)}"
          Buys: "{choice}. {choice.text}"
      note: A Despair can pay any cost in T.

cards:
  pool:
    title: The pool
    subtitle: One check a phase
    blocks:
      - grid:
          rows: size in strengths
          columns:
            Strength: "{size}"
            Dice: "{size.dice}"
      - text: >-
          Ours are **ability** dice, theirs **difficulty**. Upgrade each side by its Leadership,
          then downgrade. One net success takes the phase.

  our_dice:
    title: Reading our dice
    subtitle: S success · A advantage
    blocks:
      - grid:
          rows: face in 1 to 12
          columns:
            Face: "{face}"
            Boost: "{if face <= 6 then boost[face].label else ''}"
            Ability: "{if face <= 8 then ability[face].label else ''}"
            Proficiency: "{proficiency[face]}"

  their_dice:
    title: Reading their dice
    subtitle: F failure · T threat
    blocks:
      - grid:
          rows: face in 1 to 12
          columns:
            Face: "{face}"
            Setback: "{if face <= 6 then setback[face].label else ''}"
            Difficulty: "{if face <= 8 then difficulty[face].label else ''}"
            Challenge: "{challenge[face]}"

  advantages:
    title: Advantages
    subtitle: A Triumph also buys any one
    blocks:
      - grid:
          rows: choice in spends where choice.advantages > 0
          columns:
            Cost: "{short_cost(choice)}"
            Buys: "{choice}. {choice.text}"

  triumphs:
    title: Triumphs
    subtitle: Never cancelled
    blocks:
      - grid:
          rows: choice in spends where choice.triumphs > 0 and choice.advantages == 0
          columns:
            Cost: "{choice.triumphs}"
            Buys: "{choice}. {choice.text}"

  threats:
    title: Threats
    subtitle: A Despair also buys any one
    blocks:
      - grid:
          rows: choice in spends where choice.threats > 0
          columns:
            Cost: "{short_cost(choice)}"
            Buys: "{choice}. {choice.text}"

  despairs:
    title: Despairs
    subtitle: Never cancelled
    blocks:
      - grid:
          rows: choice in spends where choice.despairs > 0 and choice.threats == 0
          columns:
            Cost: "{choice.despairs}"
            Buys: "{choice}. {choice.text}"
