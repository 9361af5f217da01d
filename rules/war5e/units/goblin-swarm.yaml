system: war5e
name: Goblin Swarm
members: 150
member_hp: 7
ac: 15
attack_bonus: +4
damage: 5
wisdom_save: -1
member_xp: 50
morale: shaken
density: loose
ammunition: 20
damage_type: slashing
ranged_damage_type: piercing
strength_save: -1
dexterity_save: +2
constitution_save: +0
intelligence_save: +0
charisma_save: -1
size: Small
speed: 30 ft.
traits:
  - Slips out of a melee, or into hiding, as a bonus action.
description: >-
  A tide of knives and stolen bows that is brave for exactly as long as it is winning.
based_on: SRD 5.1 Goblin. The head count, morale, density and ammunition are ours.
