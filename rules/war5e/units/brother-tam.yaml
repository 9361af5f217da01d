system: war5e
unit: hero
name: Brother Tam
ac: 18
hp: 45
damage: 14
open_fronts: 1
description: >-
  A made-up cleric, who keeps to the middle of the squad.
