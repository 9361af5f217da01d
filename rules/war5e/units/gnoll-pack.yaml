system: war5e
name: Gnoll Pack
members: 60
member_hp: 22
ac: 15
attack_bonus: +4
damage: 5
wisdom_save: +0
member_xp: 100
morale: steady
density: loose
ammunition: 20
ranged_bonus: +3
ranged_damage: 5
damage_type: piercing
strength_save: +2
dexterity_save: +1
constitution_save: +0
intelligence_save: -2
charisma_save: -2
size: Medium
speed: 30 ft.
traits:
  - A member that fells a foe can lunge on and bite another.
description: >-
  You hear the laughing an hour before you see the spears. They follow armies the way that crows
  do.
based_on: SRD 5.1 Gnoll. The head count, morale, density and ammunition are ours.
