system: war5e
name: Hobgoblin Phalanx
members: 100
member_hp: 11
ac: 18
attack_bonus: +3
damage: 12
wisdom_save: +0
member_xp: 100
morale: inspired
density: packed
ammunition: 20
damage_type: slashing
ranged_damage_type: piercing
strength_save: +1
dexterity_save: +1
constitution_save: +1
intelligence_save: +0
charisma_save: -1
size: Medium
speed: 30 ft.
description: >-
  Mail, shields and a drum. They have drilled for this field, and for the one behind it.
based_on: SRD 5.1 Hobgoblin. The head count, morale, density and ammunition are ours.
