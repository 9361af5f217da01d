# What real creatures bring to an army: defences, specials and regeneration.
extends: war5e

types:
  kind_of_damage:
    choices: [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
      radiant, slashing, thunder]
  damage_words:
    type: text
    known_words: [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison,
      psychic, radiant, slashing, thunder]
  defence:
    choices: [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
      radiant, slashing, thunder, bludgeoning from nonmagical attacks,
      piercing from nonmagical attacks, slashing from nonmagical attacks]
  type_of_blow:
    choices: [none, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison,
      psychic, radiant, slashing, thunder]
    default: none
    label: Damage type
    about: It matters only to an army with defences or regeneration.
  magic_of_blow:
    type: bool
    default: false
    quiet: true
    label: From a spell or a magic weapon

charts:
  effects:
    about: What an army's defences make of a type of damage.
    rows:
      - {effect: normal, label: Normal, halves: 2}
      - {effect: half, label: Half (resistant), halves: 1}
      - {effect: double, label: Double (vulnerable), halves: 4}
      - {effect: none, label: None (immune), halves: 0}

units:
  special:
    helper: true
    about: A breath, a damaging spell or a like power, written in its army's file.
    given:
      save:
        choices: [strength, dexterity, constitution, intelligence, wisdom, charisma, none]
        quiet: true
        about: The saving throw against it. With none, it always lands.
      dc: {type: int, min: 0, max: 40, default: 0, label: DC, quiet: true}
      damage:
        type: int
        min: 0
        max: 10,000
        quiet: true
        about: To each target that fails its save.
      damage_type: {type: damage_words, default: "", quiet: true}
      on_save:
        choices: [half, none]
        default: half
        quiet: true
        about: The damage to one who saves.
      recharge:
        type: int
        min: 0
        max: 6
        default: 0
        quiet: true
        about: The lowest d6 that brings it back, so 5 for Recharge 5–6. With 0 it needs none.
      uses:
        type: int
        min: 0
        max: 100
        default: 0
        quiet: true
        about: In one battle. With 0 there is no limit.
    state:
      used: {start: 0, min: 0, label: Times used, quiet_at_zero: true}
      is_spent: {start: false, label: Needs to recharge}

procedures:
  use_special:
    name: Special
    helper: true
    about: The army uses a breath, a spell or a like power on heroes, who make their own saves.
    inputs:
      army: army
      special: {from: army.specials}
    requires:
      - that: army.hp > 0
        else: "{army.name} {verb(army, 'has')} no hit points left."
    steps:
      damage: special.damage
    then: spend(special)
    says: "{army.name} {verb(army, 'uses')} {special}: {special_words(special)}."

  special_on_army:
    name: Special on an army
    helper: true
    about: The army uses a special on another, as an area effect.
    inputs:
      army: army
      special: {from: army.specials}
      target: army
      area: {type: densities, default: target.density, label: Density where it lands}
    requires:
      - that: army.hp > 0
        else: "{army.name} {verb(army, 'has')} no hit points left."
      - that: target.hp > 0
        else: "{target.name} {verb(target, 'has')} no hit points left."
    steps:
      damage: special_damage(special, army.members * area.multiplier, target)
      lost: {is: "min(damage, target.hp)", label: Hit points lost, show: public}
    outputs: [damage, lost]
    set:
      target.hp: target.hp - lost
    then:
      - spend(special)
      - scar(target, lost, special.damage_type, 0)
    says: >-
      {army.name} {verb(army, 'uses')} {special}, and {target.name} {verb(target, 'loses')} {lost}.

  recover:
    name: Recover
    helper: true
    about: At the start of its turn, the army regenerates and rolls to recharge its specials.
    inputs:
      army: army
    steps:
      lacks: {is: "max(0, army.max_hp - army.scars - army.hp)", quiet: true}
      regained:
        is: >-
          if army.hp == 0 or army.is_seared then 0
          else min(lacks, army.regeneration * divide_up(lacks, army.member_hp))
        label: Hit points regained
        show: public
    outputs: [regained]
    set:
      - when: army.regeneration > 0
        army.hp: army.hp + regained
        army.is_seared: false
    then:
      - run: recharge(army, special)
        for: special in army.specials where special.is_spent and army.hp > 0
        show: public
    says:
      - when: regained > 0
        text: "{army.name} {verb(army, 'regenerates')} {regained}."
      - when: army.is_seared
        text: "{army.name} cannot regenerate this time."

  can_recover:
    inputs: {army: army}
    gives: army.regeneration > 0 or any(special.is_spent for special in army.specials)

  recharge:
    helper: true
    inputs: {army: army, special: special}
    steps:
      is_back: d6 >= special.recharge
    set:
      special.is_spent: not is_back
    says: "{army.name}: {special} {if is_back then 'recharges' else 'does not recharge'}."
    dice_for: "{army}, to recharge {special}: needs {special.recharge}"

  is_ready:
    inputs: {special: special}
    gives: not special.is_spent and (special.uses == 0 or special.used < special.uses)

  spend:
    helper: true
    inputs: {special: special}
    requires:
      - that: is_ready(special)
        else: "{special} {if special.is_spent then 'has not recharged' else 'has no uses left'}."
    set:
      special.used: special.used + count(special.uses > 0)
      special.is_spent: special.recharge > 0

  refresh:
    about: An army starts each battle with all its specials, and only if some of it is left.
    helper: true
    inputs: {army: army}
    requires:
      - that: army.hp > 0
        else: >-
          {army.name} {verb(army, 'has')} no hit points left. Restore {verb(army, 'it', 'them')},
          or pick another army.
    set:
      - for: special in army.specials
        special.used: 0
        special.is_spent: false

  special_damage:
    about: To an army, of which it would catch this many if there were enough.
    inputs: {special: special, caught: int, target: army}
    steps:
      each: after_save(special, save_bonus(target, special.save))
    gives: taken(each, effect_on(target, special.damage_type, true)) * min(caught, target.members)
    dice_for: "{target}"

  after_save:
    name: Saving throw
    inputs: {special: special, bonus: int}
    gives: >-
      if special.save == none or d20 + bonus < special.dc then special.damage
      else if special.on_save == half then special.damage // 2
      else 0
    dice_for: "{capital(special.save)} save from {special}, {save_needs(bonus, special.dc)}"

  chance_to_save:
    inputs: {army: army, special: special}
    steps:
      faces: min(max(21 + save_bonus(army, special.save) - special.dc, 0), 20)
    gives: if special.save == none then "" else " (saves {5 * faces}%)"

  save_bonus:
    inputs: {army: army, save: text}
    gives: >-
      if save == "dexterity" then army.dexterity_save
      else if save == "constitution" then army.constitution_save
      else if save == "strength" then army.strength_save
      else if save == "intelligence" then army.intelligence_save
      else if save == "wisdom" then army.wisdom_save
      else army.charisma_save

  effect_on:
    inputs: {army: army, type: text, is_magical: bool}
    gives: >-
      if length(army.immunities) + length(army.resistances) + length(army.vulnerabilities) == 0
      then effects[normal]
      else if is_among(army.immunities, type, is_magical) then effects[none]
      else if is_among(army.resistances, type, is_magical)
      == is_among(army.vulnerabilities, type, is_magical) then effects[normal]
      else if is_among(army.resistances, type, is_magical) then effects[half]
      else effects[double]

  taken:
    inputs: {damage: int, effect: effects}
    gives: damage * (effect.halves // 2) + damage // 2 * (effect.halves % 2)

  is_among:
    inputs: {defences: list of text, type: text, is_magical: bool}
    gives: >-
      any(each == type or not is_magical and each == "{type} from nonmagical attacks"
      for each in defences)

  scar:
    about: Notes what regeneration cannot mend, after damage of a type and hit points that ran.
    helper: true
    inputs: {army: army, damage: int, type: text, fled: int}
    steps:
      sears: damage > 0 and any(each == type for each in army.regeneration_stopped_by)
    set:
      - when: army.regeneration > 0
        army.scars: army.scars + fled + (if sears then damage else 0)
        army.is_seared: army.is_seared or sears

  special_words:
    inputs: {special: special}
    steps:
      type: if special.damage_type == "" then "damage" else special.damage_type
      save: >-
        if special.save == none then "no save"
        else "{capital(special.save)} DC {special.dc} for {special.on_save}"
    gives: '"{special.damage} {type}, {save}"'

examples:
  - name: A lone dragon rolls to hit
    run: threat
    with: {army: young-red-dragon, ac: 18, open_fronts: 3}
    dice: [8]
    expect: {damage: 46}
    then:
      - run: threat
        with: {ac: 18, open_fronts: 3}
        dice: [7]
        expect: {damage: 0}

  - name: A lone dragon takes an area effect once
    run: strike
    with: {army: young-red-dragon, damage: 28, area: packed}
    expect: {hp: 150, tests: 0}
    then:
      - run: strike
        with: {damage: 28, damage_type: fire}
        expect: {hp: 150}

  - name: Four trolls each roll against three open fronts, and use the chart against two
    run: threat
    with: {army: troll-gang, army.members: 4, ac: 15, open_fronts: 3}
    dice: [8, 7, 20, 1]
    expect: {damage: 58, army.breaking_point: 84, army.break_damage: 168}
    then:
      - run: threat
        with: {ac: 15, open_fronts: 2}
        expect: {damage: 58}

  - name: Skeletons take double from bludgeoning, before the density
    run: strike
    with:
      army: skeleton-legion
      army.members: 100
      army.vulnerabilities: [bludgeoning]
      damage: 9
      damage_type: bludgeoning
      area: loose
    expect: {dealt: 36}

  - name: A magic weapon passes a resistance to nonmagical attacks
    run: strike
    with:
      army: horde-of-berserkers
      army.resistances: [slashing from nonmagical attacks]
      damage: 9
      damage_type: slashing
      area: loose
    expect: {dealt: 8}
    then:
      - run: strike
        with: {damage: 9, damage_type: slashing, magical: true}
        expect: {dealt: 9}

  - name: A resistance decides a clash
    run: clash
    with: {a: horde-of-berserkers, b: horde-of-berserkers, b.resistances: [piercing]}
    dice: [9, 9, 10]
    expect: {a_loses: 400, b_loses: 200, winner: b}

  - name: Trolls regenerate, but not after fire, and never what it burnt
    run: strike
    with: {army: troll-gang, damage: 90}
    then:
      # They lack more than one member's hit points, so two regenerate.
      - run: recover
        expect: {regained: 20, army.hp: 434}
      - run: strike
        with: {damage: 30, damage_type: fire}
      - run: recover
        expect: {regained: 0}
      - run: recover
        expect: {regained: 10, army.hp: 414}

  - name: A breath catches two of a loose horde, and has to recharge
    run: special_on_army
    with: {army: young-red-dragon, special: Fire Breath, target: horde-of-berserkers}
    dice: [16]
    expect: {damage: 112, target.hp: 888}
    then:
      - run: use_special
        with: {special: Fire Breath}
        refused: true
      - run: recover
        dice: [5]
      - run: use_special
        with: {special: Fire Breath}
        expect: {damage: 56}

  - name: Five mages cast together, the target saves, and their one use is gone
    run: special_on_army
    with: {army: circle-of-mages, special: Cone of Cold, target: horde-of-berserkers}
    dice: [13]
    expect: {damage: 180}
    then:
      - run: use_special
        with: {special: Cone of Cold}
        refused: true

  - name: A cantrip needs no ammunition
    run: volley
    with: {army: circle-of-mages, ac: 14, cover: half}
    expect: {damage: 22, army.ammunition: 0}

  - name: Four trolls share themselves among three heroes
    run: stand
    with:
      army: troll-gang
      army.members: 4
      ac: [15, 15, 15]
      hp: [90, 90, 90]
      damage: [0, 0, 0]
    then:
      - run: army_attacks
        dice: [8, 8, 8, 7]
        expect:
          hero.hp for hero in battle.party: [32, 61, 90]
          hero_falls: false

  - name: A war counts only its own losses
    run: war
    with: {a: horde-of-berserkers, a.hp: 500, b: horde-of-berserkers}
    then:
      - run: fight_clash
        dice: [9, 9]
        expect: {a_loses: 400, b_loses: 400}

  - name: A destroyed army starts no battle
    run: war
    with: {a: horde-of-berserkers, a.hp: 0, b: town-guard}
    refused: true
