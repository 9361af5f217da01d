extends: battle-fronts

mats:
  front:
    title: "{capital(options.front_name)} of __________"
    subtitle: One mat for each player
    blocks:
      - title: The enemy's attrition
        blanks:
          - {for: attrition in 0 to 9, label: "", value: "{attrition}"}
      - blanks:
          - {label: The enemy's order, note: face down}
          - {label: The enemy's dice, note: set lost dice aside}
      - text: >-
          **{capital(order_name(assault))}** beats **{order_name(manoeuvre)}**, which beats
          **{order_name(defend)}**, which beats **{order_name(assault)}**. If beaten, roll
          d{sides_when(true)}s, or else d{sides_when(false)}s. Compare the highest dice, less
          attrition. The lower side gains 1 attrition, and if doubled loses that die. A match is a
          flashpoint.
      - blanks:
          - {label: Your order, note: face down}
          - {label: Your dice, note: set lost dice aside}
      - title: Your attrition
        blanks:
          - {for: attrition in 0 to 9, label: "", value: "{attrition}"}
        note: For morale, roll a d20 for each of your dice. Each one below your attrition withdraws.
