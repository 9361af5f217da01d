system: war5e
name: Troll Gang
members: 6
member_hp: 84
ac: 15
attack_bonus: +7
damage: 29
wisdom_save: -1
member_xp: 1800
damage_type: slashing
strength_save: +4
dexterity_save: +1
constitution_save: +5
intelligence_save: -2
charisma_save: -2
regeneration: 10
regeneration_stopped_by: [acid, fire]
size: Large
speed: 30 ft.
traits:
  - Keen Smell
description: >-
  They were promised whatever is behind the gate. Bring fire.
based_on: SRD 5.1 Troll. The head count is ours.
