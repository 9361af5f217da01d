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
        about: A Medium hero has 3. An ally at the back or a wall closes one, and a corner two.
    requires:
      - that: army.hp > 0
        else: "{army.name} has no hit points left."
    steps:
      band: {is: "armour_band(army.attack_bonus, ac)", label: Armour}
      lands:
        is: attack_lands(army.attack_bonus, ac, band, open_fronts)
        quiet: true
      damage: >-
        if lands then threat_damage(army.threat_chart, army.damage, band, open_fronts) else 0
    outputs: [damage]
    says: "{army.name} deals {damage} damage to a hero with {plural(open_fronts, 'open front')}."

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
        else: "{army.name} has no hit points left."
      - that: army.ammunition > 0 or same_volley
        else: "{army.name} has no ammunition left."
    steps:
      band: {is: "armour_band(army.ranged_bonus, ac)", label: Armour}
      lands:
        is: attack_lands(army.ranged_bonus, ac, band, cover.open_fronts)
        quiet: true
      damage: >-
        if lands then threat_damage(army.volley_chart, army.ranged_damage, band, cover.open_fronts)
        else 0
      ammunition:
        is: if same_volley then army.ammunition else army.ammunition - 1
        label: Ammunition left
        show: gm
    outputs: [damage, ammunition]
    set:
      army.ammunition: ammunition
    says: "A volley from {army.name} deals {damage} damage."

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
    steps:
      dealt:
        is: min(damage * area.multiplier, army.hp)
        label: Damage dealt
        show: public
      due:
        is: (army.wounds + dealt) // army.breaking_point - army.wounds // army.breaking_point
        quiet: true
      tests:
        is: if dealt == army.hp then 0 else due
        label: Morale tests
        show: public
      failed:
        is: morale(army, tests).failed
        label: Tests failed
      lost:
        is: min(dealt + failed * army.break_damage, army.hp)
        label: Hit points lost
        show: public
      intervals:
        is: (army.losses + lost) // army.interval_damage - army.losses // army.interval_damage
        quiet: true
      xp: {is: intervals * army.interval_reward, label: XP earned}
      hp: {is: army.hp - lost, label: Hit points left}
      casualties: {is: (army.max_hp - hp) // army.member_hp, label: Casualties so far}
      destroyed: {is: hp == 0, show: public, quiet: true}
    outputs: [hp, dealt, tests, failed, xp, casualties]
    set:
      army.hp: hp
      army.wounds: army.wounds + dealt
      army.losses: army.losses + lost
    says:
      - "{army.name} takes {dealt} damage."
      - when: failed > 0
        text: "{plural(failed, 'squad runs', 'squads run')}, and it loses {lost - dealt} more."
      - when: destroyed
        text: It is destroyed.
      - when: xp > 0
        text: The heroes earn {xp} XP.
    whispers: "{army.name} has {hp} of {army.max_hp} hit points."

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

  morale_test:
    name: Morale test
    about: One Wisdom save, as the loser of a clash makes.
    inputs:
      army: army
    steps:
      roll: >-
        if army.morale == inspired then highest(2d20)
        else if army.morale == shaken then lowest(2d20)
        else d20
      total: roll + army.wisdom_save
      held: {is: total >= options.morale_dc, label: Holds}
    outputs: [held, total]
    says: "Morale {total} against DC {options.morale_dc}: {if held then 'holds' else 'breaks'}."

  armour_band:
    inputs: {bonus: int, ac: int}
    gives: armour[if options.shift_armour then ac - (bonus - 3) else ac]

  threat_step:
    about: The step of the threat chart, from 1 at its top. Over three fronts, it can be less.
    inputs: {band: armour, open_fronts: int}
    gives: 1 + (3 - open_fronts) + band.grade

  threat_damage:
    inputs: {chart: list of int, one_hit: int, band: armour, open_fronts: int}
    gives: >-
      if open_fronts > 3 then 2 * open_fronts // band.attackers * one_hit
      else chart[threat_step(band, open_fronts)]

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
