extends: rules-of-war

summary:
  title: The Rules of War
  subtitle: Tokens measure an army's size, and six factors its Strength.
  blocks:
    - title: Size
      text: |
        Give the larger army {size(1, 1).a_tokens} tokens. Give the smaller one its share of that,
        rounded up: 600 against 1000 is {size(600, 1000).a_tokens} tokens against
        {size(600, 1000).b_tokens}. For a longer battle, multiply both counts.
    - title: Strength
      grid:
        rows: factor in factors
        columns:
          Factor: "{factor}"
          Covers: "{factor.covers}"
      note: Each gives 1 Strength to the side with a clear edge, or else to nobody.
    - title: A round
      text: |
        1. **Strategy.** Each side secretly splits its Strength into offense and defense.
        2. **Chaos.** Each rolls 6d{options.sides}. Every {options.target}+ is a success.
        3. **Reckoning.** Add your offense to your successes, and take off their defense. They lose
           that many tokens.

        An army with no tokens is defeated. The story says whether it is destroyed, routed or
        withdrawn.
    - title: Spotlight missions
      text: |
        After a round, heroes can go on missions, together or apart. Play each with your own game's
        rules, and end it with an opposed roll over one factor. The winner takes that point.

        A hero who supplies a factor, such as the general, gives it up by going.
    - title: Recovery
      text: |
        After the battle, the loser rolls a d{options.sides} for each token that it lost, and the
        winner rolls two. Every {options.target}+ brings a token back.
    - title: What a round costs them
      wide: true
      grid:
        rows: measure in list("Average", "Chance of none")
        columns:
          - {label: Your offense less their defense, value: "{measure}"}
          - for: edge in -5 to 4
            label: "{signed(edge)}"
            value: >-
              {if measure == "Average" then average(tokens_taken(edge))
              else chance(tokens_taken(edge) == 0)}
      note: The tokens that the other side loses.

cards:
  factors:
    title: The six factors
    subtitle: 1 Strength each, for a clear edge
    blocks:
      - grid:
          rows: factor in factors
          columns:
            Factor: "{factor}"
            Covers: "{factor.covers}"
      - text: With no clear edge, nobody has the point.

  round:
    title: A round
    subtitle: Both sides at once
    text: |
      **Strategy.** Split your Strength into offense and defense, in secret.

      **Chaos.** Roll 6d{options.sides}, and count each {options.target}+.

      **Reckoning.** Add your offense, and take off their defense. They lose that many tokens.

      An army with no tokens is defeated.

  missions:
    title: Missions and recovery
    subtitle: After a round, and after the battle
    text: |
      A **mission** ends in an opposed roll over one factor. The winner takes its point, and a tie
      changes nothing. A hero who supplies a factor gives it up by going.

      To **recover**, roll a d{options.sides} for each token lost, or two if you won. Each
      {options.target}+ brings one back, up to the number lost.

  a_split:
    for: offense in 0 to length(factors)
    title: First army
    subtitle: Play this face down
    blocks:
      - stats: {Offense: "{offense}"}
      - text: The rest of your Strength is defense.

  b_split:
    for: offense in 0 to length(factors)
    title: Second army
    subtitle: Play this face down
    blocks:
      - stats: {Offense: "{offense}"}
      - text: The rest of your Strength is defense.

procedures:
  tokens_taken:
    inputs: {edge: int}
    gives: reckoning(roll_successes(6, options.sides, options.target), edge, 0)
