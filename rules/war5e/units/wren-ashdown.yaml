system: war5e
unit: hero
name: Wren Ashdown
ac: 13
hp: 32
damage: 40
open_fronts: 1
description: >-
  A made-up wizard, whose fire is worth most against a crowd.
