system: war5e
name: Circle of Mages
members: 5
member_hp: 40
ac: 12
attack_bonus: +6
damage: 11
wisdom_save: +4
member_xp: 2300
ranged_bonus: +6
ranged_damage: 11
needs_ammunition: false
damage_type: fire
ranged_damage_type: fire
strength_save: -1
dexterity_save: +2
constitution_save: +0
intelligence_save: +6
charisma_save: +0
specials:
  - name: Cone of Cold
    save: constitution
    dc: 14
    damage: 36
    damage_type: cold
    uses: 1
  - name: Fireball
    save: dexterity
    dc: 14
    damage: 28
    damage_type: fire
    uses: 3
  - name: Ice Storm
    save: dexterity
    dc: 14
    damage: 23
    damage_type: cold
    uses: 3
  - name: Magic Missile
    save: none
    damage: 10
    damage_type: force
    uses: 4
size: Medium
speed: 30 ft.
traits:
  - Spellcasting
description: >-
  Five scholars who have agreed, for the first time in years, on where to aim.
based_on: SRD 5.1 Mage. The head count is ours.
