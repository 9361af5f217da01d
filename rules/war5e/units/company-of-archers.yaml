system: war5e
name: Company of Archers
members: 50
member_hp: 16
ac: 13
attack_bonus: +4
damage: 5
wisdom_save: +1
member_xp: 100
morale: steady
density: loose
ammunition: 20
ranged_bonus: +4
ranged_damage: 6
damage_type: piercing
strength_save: +0
dexterity_save: +2
constitution_save: +1
intelligence_save: +0
charisma_save: +0
speed: 30 ft.
traits:
  - One archer attacks twice a turn; these figures count one attack.
description: >-
  Foresters with longbows, who would much rather settle this from three hundred feet away.
based_on: SRD 5.1 Scout. The head count, morale, density and ammunition are ours.
