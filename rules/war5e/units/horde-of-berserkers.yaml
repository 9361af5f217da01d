system: war5e
name: Horde of Berserkers
members: 100
member_hp: 10
ac: 12
attack_bonus: +3
damage: 4
wisdom_save: +0
member_xp: 25
morale: steady
density: loose
ammunition: 20
damage_type: piercing
strength_save: +1
dexterity_save: +0
constitution_save: +1
intelligence_save: -1
charisma_save: -1
speed: 30 ft.
description: >-
  They come over the ridge at a run, a hundred spears and no plan but forward. Each one means to
  be the first to reach you.
based_on: >-
  SRD 5.1 Tribal Warrior, with 10 hit points in place of 11. By our ruling it has this Wisdom save,
  morale and ammunition.
