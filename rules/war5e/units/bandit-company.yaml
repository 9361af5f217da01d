system: war5e
name: Bandit Company
members: 40
member_hp: 11
ac: 12
attack_bonus: +3
damage: 4
wisdom_save: +0
member_xp: 25
morale: shaken
density: loose
ammunition: 20
ranged_bonus: +3
ranged_damage: 5
damage_type: slashing
ranged_damage_type: piercing
strength_save: +0
dexterity_save: +1
constitution_save: +1
intelligence_save: +0
charisma_save: +0
size: Medium
speed: 30 ft.
description: >-
  Deserters and poachers with crossbows. They came for the baggage, and not for a battle.
based_on: SRD 5.1 Bandit. The head count, morale, density and ammunition are ours.
