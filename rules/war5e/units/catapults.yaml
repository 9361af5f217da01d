system: war5e
name: Catapults
members: 2
member_hp: 100
ac: 15
attack_bonus: +0
damage: 0
wisdom_save: +0
member_xp: 450
ammunition: 20
ranged_bonus: +5
ranged_damage: 30
damage_type: bludgeoning
immunities: [poison, psychic]
size: Huge
description: >-
  Made-up siege engines, with their crews. They only shoot, and are meant for walls.
