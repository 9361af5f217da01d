system: war5e
name: Veteran Company
members: 40
member_hp: 58
ac: 17
attack_bonus: +5
damage: 20
wisdom_save: +0
member_xp: 700
morale: inspired
density: packed
ammunition: 20
ranged_bonus: +3
ranged_damage: 6
damage_type: slashing
ranged_damage_type: piercing
strength_save: +3
dexterity_save: +1
constitution_save: +2
intelligence_save: +0
charisma_save: +0
size: Medium
speed: 30 ft.
description: >-
  Mercenaries who have outlived four paymasters. They dig in without being told.
based_on: SRD 5.1 Veteran. The head count, morale, density and ammunition are ours.
