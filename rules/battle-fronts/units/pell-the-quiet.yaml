system: battle-fronts
unit: commander
name: Pell the Quiet
role: sneak
level: 6
hit_die: 4
hp: 16
description: >-
  Half of the army's couriers owe Pell money. The other half are Pell.
based_on: Made up for warcodex.
