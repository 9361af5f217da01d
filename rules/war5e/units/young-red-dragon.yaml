system: war5e
name: Young Red Dragon
members: 1
member_hp: 178
ac: 18
attack_bonus: +10
damage: 46
wisdom_save: +4
member_xp: 5900
damage_type: slashing
strength_save: +6
dexterity_save: +4
constitution_save: +9
intelligence_save: +2
charisma_save: +8
immunities: [fire]
specials:
  - name: Fire Breath
    save: dexterity
    dc: 17
    damage: 56
    damage_type: fire
    recharge: 5
size: Large
speed: 40 ft., climb 40 ft., fly 80 ft.
description: >-
  It has no hoard yet, and has heard that towns keep theirs in one place.
based_on: SRD 5.1 Young Red Dragon. The head count is ours.
