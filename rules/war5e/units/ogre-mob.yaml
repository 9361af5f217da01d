system: war5e
name: Ogre Mob
members: 20
member_hp: 59
ac: 11
attack_bonus: +6
damage: 13
wisdom_save: -2
member_xp: 450
morale: shaken
density: loose
ammunition: 3
ranged_bonus: +6
ranged_damage: 11
damage_type: bludgeoning
ranged_damage_type: piercing
strength_save: +4
dexterity_save: -1
constitution_save: +3
intelligence_save: -3
charisma_save: -2
size: Large
speed: 40 ft.
description: >-
  Hired for a cart of mutton and pointed at the gate. They will stay until it hurts.
based_on: SRD 5.1 Ogre. The head count, morale, density and ammunition are ours.
