extends: rules-of-war

mats:
  army:
    for: side in list("First", "Second")
    title: "{side} army"
    subtitle: Strategy, chaos, reckoning
    blocks:
      - title: Size
        blanks:
          - {for: token in 1 to 20, label: "", value: "{token}"}
        note: Cover a place for each token, and take them off from the highest. Stack any over 20.
      - title: Strength
        blanks:
          - {for: factor in factors, label: "{factor}", note: "{factor.covers}"}
        note: Put a marker on each factor that this army holds. Each is 1 Strength.
      - title: 1. Strategy
        blanks:
          - {label: Offense, note: added to your successes}
          - {label: Defense, note: taken off theirs}
        note: Split your Strength in secret, then show it here.
      - title: 2. Chaos
        blanks:
          - {label: Successes, note: "{options.target} or more"}
          - {label: Failures, note: "under {options.target}"}
        note: Roll 6d{options.sides}, and sort the dice.
      - title: 3. Reckoning
        blanks:
          - label: Tokens lost
            note: their successes and offense, less your defense
        note: >-
          After the battle, roll a d{options.sides} for each token here, or two if you won. Each
          {options.target}+ brings one back.
