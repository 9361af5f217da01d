system: war5e
name: Zombie Horde
members: 200
member_hp: 22
ac: 8
attack_bonus: +3
damage: 4
wisdom_save: +0
member_xp: 50
morale: inspired
density: close
damage_type: bludgeoning
strength_save: +1
dexterity_save: -2
constitution_save: +3
intelligence_save: -4
charisma_save: -3
immunities: [poison]
size: Medium
speed: 20 ft.
traits:
  - A member may shrug off a killing blow unless it is radiant or a critical.
description: >-
  Slow, silent and very many. Those who break do not flee: they wander off after some other noise.
based_on: SRD 5.1 Zombie. The head count, morale, density and ammunition are ours.
