system: war5e
name: Order of Knights
members: 30
member_hp: 52
ac: 18
attack_bonus: +5
damage: 20
wisdom_save: +2
member_xp: 700
morale: inspired
density: close
ammunition: 10
ranged_bonus: +2
ranged_damage: 5
damage_type: slashing
ranged_damage_type: piercing
strength_save: +3
dexterity_save: +0
constitution_save: +4
intelligence_save: +0
charisma_save: +2
size: Medium
speed: 30 ft.
description: >-
  Thirty banners, thirty suits of plate, and a vow that none of them will be the first to turn.
based_on: SRD 5.1 Knight. The head count, morale, density and ammunition are ours.
