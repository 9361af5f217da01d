system: war5e
name: Kobold Warren
members: 200
member_hp: 5
ac: 12
attack_bonus: +4
damage: 4
wisdom_save: -2
member_xp: 25
morale: shaken
density: close
ammunition: 20
damage_type: piercing
ranged_damage_type: bludgeoning
strength_save: -2
dexterity_save: +2
constitution_save: -1
intelligence_save: -1
charisma_save: -1
size: Small
speed: 30 ft.
traits:
  - Attacks poorly in sunlight.
description: >-
  The whole warren has turned out, slings whirling, each one pushing the next to the front.
based_on: SRD 5.1 Kobold. The head count, morale, density and ammunition are ours.
