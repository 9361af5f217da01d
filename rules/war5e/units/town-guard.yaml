system: war5e
name: Town Guard
members: 60
member_hp: 11
ac: 16
attack_bonus: +3
damage: 4
wisdom_save: +0
member_xp: 25
morale: steady
density: packed
ammunition: 2
damage_type: piercing
strength_save: +1
dexterity_save: +1
constitution_save: +1
intelligence_save: +0
charisma_save: +0
size: Medium
speed: 30 ft.
description: >-
  Shopkeepers' sons and retired soldiers behind a row of matching shields. They know every alley,
  and they have nowhere else to go.
based_on: SRD 5.1 Guard. The head count, morale, density and ammunition are ours.
