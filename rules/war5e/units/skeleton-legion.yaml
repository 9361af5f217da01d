system: war5e
name: Skeleton Legion
members: 120
member_hp: 13
ac: 13
attack_bonus: +4
damage: 5
wisdom_save: -1
member_xp: 50
morale: inspired
density: packed
ammunition: 20
damage_type: piercing
strength_save: +0
dexterity_save: +2
constitution_save: +2
intelligence_save: -2
charisma_save: -3
immunities: [poison]
vulnerabilities: [bludgeoning]
size: Medium
speed: 30 ft.
description: >-
  The dead of an old war, still keeping their ranks. When a squad breaks, it is the spell that has
  failed.
based_on: SRD 5.1 Skeleton. The head count, morale, density and ammunition are ours.
