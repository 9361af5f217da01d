system: war5e
unit: hero
name: Dame Ysolde
ac: 20
hp: 58
damage: 19
open_fronts: 2
description: >-
  A made-up paladin in plate, who takes the end of the line.
