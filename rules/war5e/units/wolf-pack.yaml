system: war5e
name: Great Wolf Pack
members: 40
member_hp: 11
ac: 13
attack_bonus: +4
damage: 7
wisdom_save: +1
member_xp: 50
morale: steady
density: loose
damage_type: piercing
strength_save: +1
dexterity_save: +2
constitution_save: +1
intelligence_save: -4
charisma_save: -2
size: Medium
speed: 40 ft.
traits:
  - A bite can pull its victim to the ground (Strength save, DC 11).
description: >-
  A hard winter has made one pack out of six. They circle until someone stands alone.
based_on: SRD 5.1 Wolf. The head count, morale, density and ammunition are ours.
