# An army against heroes: its threat and volleys, their strikes, and its morale.
extends: war5e

procedures:
  threat:
    name: Threat
    about: The army attacks one engaged hero. Do this once a round for each.
    inputs:
      army: army
      ac: {type: armour_class, label: Hero's AC}
      open_fronts:
        type: int
        min: 0
        max: 8
        default: 3
        about: A Medium hero has 3. An ally at the back or a wall closes one, and a corner two.
    requires:
      - that: army.hp > 0
        else: "{army.name} {verb(army, 'has')} no hit points left."
    steps:
      band: {is: "armour_band(army.attack_bonus, ac)", label: Armour}
      damage: mass_attack(melee(army), ac, open_fronts, army.members)
    outputs: [damage]
    says: >-
      {army.name} {verb(army, 'deals')} {damage} damage to a hero with
      {plural(open_fronts, 'open front')}.
    chances: {of: The hero is hurt, that: damage > 0}
    dice_for: "{army}"

  volley:
    name: Volley
    about: The army shoots at one hero. Cover stands in for fronts.
    inputs:
      army: army
      ac: {type: armour_class, label: Hero's AC}
      cover: covers
      same_volley:
        type: bool
        default: false
        label: Another hero in the same volley
        about: A volley costs 1 ammunition however many heroes it strikes.
    requires:
      - that: army.hp > 0
        else: "{army.name} {verb(army, 'has')} no hit points left."
      - that: can_shoot(army) or same_volley
        else: "{army.name} {verb(army, 'has')} no ammunition left."
    steps:
      band: {is: "armour_band(army.ranged_bonus, ac)", label: Armour}
      damage: mass_attack(ranged(army), ac, cover.open_fronts, army.members)
      ammunition:
        is: if same_volley then army.ammunition else after_volley(army)
        label: Ammunition left
        show: gm
    outputs: [damage, ammunition]
    set:
      army.ammunition: ammunition
    says: "A volley from {army.name} {verb(army, 'deals')} {damage} damage."
    chances: {of: The hero is hurt, that: damage > 0}
    dice_for: "{army}"

  strike:
    name: Strike
    about: A hero damages the army. This rolls its morale tests and awards the XP.
    inputs:
      army: army
      damage:
        type: int
        min: 0
        max: 10,000
        about: The amount after any save.
      area:
        type: densities
        default: none
        label: Density, for an area effect
      damage_type: type_of_blow
      magical: magic_of_blow
    steps:
      dealt:
        is: blow_on(army, damage, area, damage_type, magical)
        label: Damage dealt
        show: public
      tests:
        is: tests_due(army, dealt)
        label: Morale tests
        show: public
      failed:
        is: morale(army, tests).failed
        label: Tests failed
      lost:
        is: min(dealt + failed * army.break_damage, army.hp)
        label: Hit points lost
        show: public
      xp: {is: "xp_for(army, lost)", label: XP earned, show: public}
      hp: {is: army.hp - lost, label: Hit points left}
      casualties: {is: (army.max_hp - hp) // army.member_hp, label: Casualties so far}
      scarring: {is: "scar(army, dealt, damage_type, lost - dealt)", quiet: true}
      destroyed: {is: hp == 0, show: public, quiet: true}
    outputs: [hp, dealt, tests, failed, xp, casualties]
    set:
      army.hp: hp
      army.wounds: army.wounds + dealt
      army.losses: army.losses + lost
    says:
      - "{army.name} {verb(army, 'takes')} {dealt} damage."
      - when: failed > 0
        text: >-
          {plural(failed, 'squad runs', 'squads run')}, and {verb(army, 'it loses', 'they lose')}
          {lost - dealt} more.
      - when: destroyed
        text: "{verb(army, 'It is', 'They are')} destroyed."
      - when: xp > 0
        text: The heroes earn {xp} XP.
    whispers: "{army.name} {verb(army, 'has')} {hp} of {army.max_hp} hit points."
    chances: {of: A squad runs, that: failed > 0}

  morale:
    name: Morale
    about: Rolls morale tests, and gives the hit points that run. Strike does this by itself.
    inputs:
      army: army
      tests: {type: int, min: 1, max: 10, default: 1, label: Number of tests}
    steps:
      failed:
        is: count(not test.held for test in repeat(tests, morale_test(army)))
        label: Tests failed
      fled: {is: failed * army.break_damage, label: Hit points that run}
    outputs: [fled, failed]
    chances: {of: A squad runs, that: failed > 0}

  morale_test:
    name: Morale test
    about: One Wisdom save, as the loser of a clash makes.
    inputs:
      army: army
    steps:
      roll: morale_roll(army.morale)
      total: roll + army.wisdom_save
      held: {is: total >= options.morale_dc, label: Holds}
    outputs: [held, total]
    says: "Morale {total} against DC {options.morale_dc}: {if held then 'holds' else 'breaks'}."
    chances: {of: It holds, that: held}
    dice_for: "Morale of {army}, {morale_needs(army)}"

  morale_roll:
    name: Morale test
    inputs: {morale: {choices: [steady, inspired, shaken]}}
    gives: >-
      if morale == inspired then highest(2d20) else if morale == shaken then lowest(2d20) else d20
    dice_for: >-
      {if morale == inspired then "the higher counts" else if morale == shaken then "the lower counts"
      else ""}

  morale_needs:
    inputs: {army: army}
    gives: save_needs(army.wisdom_save, options.morale_dc)

  save_needs:
    inputs: {bonus: int, dc: int}
    gives: '"{signed(bonus)} against DC {dc}: needs {max(1, dc - bonus)}"'

  attack_needs:
    inputs: {bonus: int, ac: int}
    gives: '"{signed(bonus)} against AC {ac}: needs {clamp(ac - bonus, 2, 20)}"'

  blow_on:
    about: The hit points that a hero's blow takes, before any run.
    inputs: {army: army, damage: int, area: densities, type: text, is_magical: bool}
    gives: min(taken(damage, effect_on(army, type, is_magical)) * caught(army, area), army.hp)

  caught:
    about: How many members an area effect catches.
    inputs: {army: army, area: densities}
    gives: min(area.multiplier, army.members)

  tests_due:
    inputs: {army: army, dealt: int}
    gives: >-
      if dealt == army.hp then 0
      else (army.wounds + dealt) // army.breaking_point - army.wounds // army.breaking_point

  xp_for:
    inputs: {army: army, lost: int}
    gives: >-
      ((army.losses + (if army.regeneration == 0 then lost
      else min(lost, max(0, army.max_hp - army.losses)))) // army.interval_damage
      - army.losses // army.interval_damage) * army.interval_reward

  can_shoot:
    inputs: {army: army}
    steps:
      # Anyone can see whether it shoots, but not how much it has left.
      has_some: {is: army.ammunition > 0, show: public}
    gives: has_some or not army.needs_ammunition

  after_volley:
    about: The ammunition that is left.
    inputs: {army: army}
    gives: army.ammunition - count(army.needs_ammunition)

  melee:
    inputs: {army: army}
    gives: >-
      record(chart=army.threat_chart, bonus=army.attack_bonus, one_hit=army.damage,
      members=army.members)

  ranged:
    inputs: {army: army}
    gives: >-
      record(chart=army.volley_chart, bonus=army.ranged_bonus, one_hit=army.ranged_damage,
      members=army.members)

  share_of:
    about: How many members are set on the hero at this place among those attacked.
    inputs: {members: int, place: int, heroes: int}
    gives: if members >= 20 then members else members // heroes + count(place <= members % heroes)

  mass_attack:
    about: The damage to one hero from this many attackers.
    inputs: {attack: melee, ac: int, open_fronts: int, attackers: int}
    steps:
      band: armour_band(attack.bonus, ac)
    gives: >-
      if attackers < 2 * open_fronts
      then attack.one_hit
      * count(each.hits for each in repeat(attackers, attack_roll(attack.bonus, ac)))
      else if attack_lands(attack.bonus, ac, band, open_fronts)
      then threat_damage(attack, band, open_fronts)
      else 0

  armour_band:
    inputs: {bonus: int, ac: int}
    gives: armour[if options.shift_armour then ac - (bonus - 3) else ac]

  threat_step:
    about: The step of the threat chart, from 1 at its top. Over three fronts, it can be less.
    inputs: {band: armour, open_fronts: int}
    gives: 1 + (3 - open_fronts) + band.grade

  threat_damage:
    inputs: {attack: melee, band: armour, open_fronts: int}
    gives: >-
      if open_fronts > 3 then 2 * open_fronts // band.attackers * attack.one_hit
      else attack.chart[threat_step(band, open_fronts)]

  attack_lands:
    inputs: {bonus: int, ac: int, band: armour, open_fronts: int}
    steps:
      step: threat_step(band, open_fronts)
    gives: open_fronts > 0 and (step <= 3 or attack_roll(bonus, ac, advantage=step == 4).hits)

  attack_roll:
    helper: true
    inputs:
      bonus: int
      ac: int
      advantage: {type: bool, default: false}
    steps:
      roll: if advantage then highest(2d20) else d20
      # Keeping the number needed within 2 to 20 makes a natural 1 miss and a natural 20 hit.
      hits: roll >= clamp(ac - bonus, 2, 20)
    says: >-
      Attack {roll + bonus}{if roll in list(1, 20) then " (a natural {roll})" else ""}
      against AC {ac}: {if hits then "a hit" else "a miss"}.
    dice_for: "Attack at {attack_needs(bonus, ac)}{if advantage then ', on either die' else ''}"
