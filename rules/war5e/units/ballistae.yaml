system: war5e
name: Ballistae
members: 4
member_hp: 50
ac: 15
attack_bonus: +0
damage: 0
wisdom_save: +0
member_xp: 200
ammunition: 20
ranged_bonus: +6
ranged_damage: 18
damage_type: piercing
immunities: [poison, psychic]
size: Large
description: >-
  Made-up siege engines, with their crews. They only shoot, and each bolt is as long as a spear.
