system: war5e
name: Company of Archers
members: 50
member_hp: 16
ac: 13
attack_bonus: +4
damage: 10
wisdom_save: +1
member_xp: 100
morale: steady
density: loose
ammunition: 20
ranged_bonus: +4
ranged_damage: 12
damage_type: piercing
strength_save: +0
dexterity_save: +2
constitution_save: +1
intelligence_save: +0
charisma_save: +0
size: Medium
speed: 30 ft.
description: >-
  Foresters with longbows, who would much rather settle this from three hundred feet away.
based_on: SRD 5.1 Scout. The head count, morale, density and ammunition are ours.
