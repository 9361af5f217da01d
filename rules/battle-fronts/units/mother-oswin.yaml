system: battle-fronts
unit: commander
name: Mother Oswin
role: healer
level: 5
hit_die: 6
hp: 19
description: >-
  An abbess who counts her soldiers every night, and goes looking for the missing.
based_on: Made up for warcodex.
