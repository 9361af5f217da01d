system: battle-fronts
name: Red Tusk Host
strengths:
  - Boar riders
  - A chained hill giant
  - Drums that never stop
  - Sheer numbers
leadership: blunderer
supplies: +2
favoured: assault
killers: 1
description: >-
  Five orc clans and one giant, under a chief who was chosen for his voice.
based_on: Made up for warcodex.
