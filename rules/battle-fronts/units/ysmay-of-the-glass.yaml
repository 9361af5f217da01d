system: battle-fronts
unit: commander
name: Ysmay of the Glass
role: arcane
level: 5
hit_die: 4
hp: 12
description: >-
  She has watched this battle in her mirror three times, and liked it once.
based_on: Made up for warcodex.
