system: war5e
name: Peasant Levy
members: 300
member_hp: 4
ac: 10
attack_bonus: +2
damage: 2
wisdom_save: +0
member_xp: 10
morale: shaken
density: close
damage_type: bludgeoning
strength_save: +0
dexterity_save: +0
constitution_save: +0
intelligence_save: +0
charisma_save: +0
size: Medium
speed: 30 ft.
description: >-
  Three villages' worth of flails and cudgels, called out a week before the harvest.
based_on: SRD 5.1 Commoner. The head count, morale, density and ammunition are ours.
