system: battle-fronts
unit: commander
name: Captain Brannock
role: fighter
chosen_order: assault
level: 6
hit_die: 8
hp: 31
description: >-
  He knows one order, and gives it from the front.
based_on: Made up for warcodex.
