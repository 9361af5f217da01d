system: war5e
name: Orc Warband
members: 80
member_hp: 15
ac: 13
attack_bonus: +5
damage: 9
wisdom_save: +0
member_xp: 100
morale: steady
density: loose
ammunition: 3
ranged_bonus: +5
ranged_damage: 6
damage_type: slashing
ranged_damage_type: piercing
strength_save: +3
dexterity_save: +1
constitution_save: +3
intelligence_save: -2
charisma_save: +0
size: Medium
speed: 30 ft.
traits:
  - Can rush its speed toward a foe as a bonus action.
description: >-
  Raiders with great axes who throw once, then close the distance before you can answer.
based_on: SRD 5.1 Orc. The head count, morale, density and ammunition are ours.
