extends: war5e

types:
  chart_of_five: {type: list of int, min: 0, least: 5, most: 5}

units:
  army:
    about: Many copies of one creature, with one pool of hit points.
    given:
      members:
        type: int
        min: 1
        max: 1,000,000
        about: The head count.
      member_hp:
        type: int
        min: 1
        max: 10,000
        label: Hit points of one
        about: The hit points of one member.
      ac:
        type: armour_class
        about: The armour class that all the members share.
      attack_bonus:
        type: modifier
        about: One member's bonus to hit.
      damage:
        type: int
        min: 0
        max: 10,000
        about: The average damage of one member's hit.
      wisdom_save:
        type: modifier
        about: One member's Wisdom save, which is added to morale tests.
      member_xp:
        type: int
        min: 0
        max: 1,000,000
        label: XP of one
        about: The XP for one member.
      morale:
        choices: [steady, inspired, shaken]
        default: steady
        about: An inspired or drilled army tests with advantage, and a shaken one with disadvantage.
      ammunition:
        type: int
        min: 0
        max: 1,000
        default: 0
        changes: true
        about: The volleys that the whole army has left. Full quivers are 20.
      density:
        from: row for row in densities where row.multiplier > 1
        default: loose
        about: How closely it usually stands.
      ranged_bonus: {type: modifier, default: attack_bonus}
      ranged_damage: {type: int, min: 0, max: 10000, default: damage}
      strength_save: {type: modifier, default: 0}
      dexterity_save: {type: modifier, default: 0}
      constitution_save: {type: modifier, default: 0}
      intelligence_save: {type: modifier, default: 0}
      charisma_save: {type: modifier, default: 0}
      speed: {type: text, default: ""}
      traits: {type: list of text, default: []}
      description: {type: text, default: ""}
      based_on:
        type: text
        default: ""
        about: Where its figures come from.
      picture:
        type: text
        default: ""
        about: Where to find its picture. This is kept with the army, and is not printed.

    derived:
      max_hp: {is: members * member_hp, min: 1, label: Most hit points, show: gm}
      breaking_point: {is: 5 * member_hp, min: 1}
      break_damage: {is: 10 * member_hp, min: 0}
      interval_damage: {is: member_hp, min: 1}
      interval_reward: {is: member_xp, min: 0}
      total_xp: {is: members * member_xp, min: 0, label: Total XP}
      war_chart:
        type: chart_of_five
        is: members * damage * row.quarters // 4 for row in war_stages
      threat_chart:
        type: chart_of_five
        is: hits * damage for hits in list(3, 2, 1, 1, 1)
      volley_chart:
        type: chart_of_five
        is: hits * ranged_damage for hits in list(3, 2, 1, 1, 1)

    state:
      hp: {start: max_hp, min: 0, max: max_hp, label: Hit points, show: gm}
      wounds:
        start: 0
        min: 0
        label: Damage from heroes so far
        about: Each multiple of the breaking point calls for a morale test.
      losses:
        start: 0
        min: 0
        label: Hit points lost to heroes so far
        about: The damage from heroes and the squads that ran. It earns XP.

    sheet:
      title: "{army.name}"
      subtitle: "{army.members} strong · {army.density} order · {army.morale}"
      blocks:
        - text: "{army.description}"
          wide: true
          when: army.description != ""
        - wide: true
          stats:
            - {label: Armour class, value: "{army.ac}"}
            - {label: Hit points, value: "{army.max_hp}", note: "{army.member_hp} each"}
            - {label: Attack, value: "{signed(army.attack_bonus)}", note: "{army.damage} damage"}
            - label: Volley
              value: "{signed(army.ranged_bonus)}"
              note: "{army.ranged_damage} damage"
              when: army.ammunition > 0
            - {label: Morale, value: "{signed(army.wisdom_save)}", note: "{morale_words(army)}"}
            - label: Breaking point
              value: "{army.breaking_point}"
              note: "a failure costs {army.break_damage}"
            - label: XP
              value: "{army.interval_reward}"
              note: "per {army.interval_damage} lost; {army.total_xp} in all"
        - title: Against each engaged hero
          grid:
            rows: band in bands_in_use(army.attack_bonus)
            columns:
              - label: Armour
                value: "{band_words(army.attack_bonus, band)}"
                note: "{band}"
              - for: fronts in list(3, 2, 1)
                label: "{fronts} open"
                value: "{threat_damage(army.threat_chart, army.damage, band, fronts)}"
                note: "{step_words(army.attack_bonus, threat_step(band, fronts))}"
          note: Damage each round, by open fronts. With none open there is no attack either way.
        - title: Threat chart
          grid:
            rows: step in 1 to 5
            columns:
              - {label: Step, value: "{step}"}
              - label: Lands
                value: >-
                  {if step <= 3 then "always" else step_words(army.attack_bonus, step)}
              - {label: Damage, value: "{army.threat_chart[step]}"}
              - {label: Volley, value: "{army.volley_chart[step]}", when: army.ammunition > 0}
          note: Drop a step for each closed front and each armour grade.
        - title: Volley at each hero
          when: army.ammunition > 0
          grid:
            rows: band in bands_in_use(army.ranged_bonus)
            columns:
              - label: Armour
                value: "{band_words(army.ranged_bonus, band)}"
                note: "{band}"
              - for: cover in covers where cover.open_fronts > 0
                label: "{cover}"
                value: >-
                  {threat_damage(army.volley_chart, army.ranged_damage, band, cover.open_fronts)}
                note: "{step_words(army.ranged_bonus, threat_step(band, cover.open_fronts))}"
          note: One volley costs 1 ammunition, however many heroes it strikes.
        - title: War damage chart
          grid:
            rows: row in war_stages
            columns:
              - {label: Stage, value: "{row}"}
              - {label: On a hit, value: "{grounds_at(row.stage)}"}
              - {label: On a miss, value: "{grounds_at(row.stage - 1)}"}
              - {label: Damage, value: "{army.war_chart[row.stage]}"}
          note: >-
            Attack at {signed(army.attack_bonus)}, and find the ground that the target holds. The
            loser tests morale, or its losses double.
        - title: Against big creatures
          grid:
            rows: band in bands_in_use(army.attack_bonus)
            columns:
              - {label: Open fronts, value: "{band_words(army.attack_bonus, band)}"}
              - for: fronts in 4 to 8
                label: "{fronts}"
                value: "{threat_damage(army.threat_chart, army.damage, band, fronts)}"
          note: Large creatures have 4 fronts, Huge 6 and Gargantuan 8.
        - title: One member
          stats:
            - {label: Saves, value: "{save_words(army)}"}
            - {label: Speed, value: "{army.speed}", when: army.speed != ""}
            - {label: Trait, value: "{trait}", for: trait in army.traits}
            - {label: Figures, value: "{army.based_on}", when: army.based_on != ""}
        - title: Hit points
          wide: true
          track: {total: army.max_hp, every: army.breaking_point}
          note: >-
            Test morale at each mark that a hero's damage reaches. A failure costs
            {army.break_damage} more, with no test for the marks that it passes.
        - title: Ammunition
          wide: true
          when: army.ammunition > 0
          track: {total: army.ammunition, every: 1}

    cards:
      stats:
        title: "{army.name}"
        subtitle: "{army.members} strong · {army.density} order"
        blocks:
          - stats:
              AC: "{army.ac}"
              Hit points: "{army.max_hp}"
              Attack: "{signed(army.attack_bonus)}"
          - grid:
              rows: band in bands_in_use(army.attack_bonus)
              columns:
                - {label: Open fronts, value: "{band_words(army.attack_bonus, band)}"}
                - for: fronts in list(3, 2, 1)
                  label: "{fronts}"
                  value: "{threat_damage(army.threat_chart, army.damage, band, fronts)}"
                  note: "{step_words(army.attack_bonus, threat_step(band, fronts))}"
          - text: >-
              **Morale** {signed(army.wisdom_save)}, {morale_words(army)}, at each
              {army.breaking_point} damage. A failure costs {army.break_damage}.


              **XP** {army.interval_reward} for each {army.interval_damage} lost.


              **War damage** {army.war_chart}

# Words that the sheet and the card share.
procedures:
  bands_in_use:
    inputs: {bonus: int}
    gives: band for band in armour where any(armour_band(bonus, ac) == band for ac in 1 to 30)

  band_words:
    inputs: {bonus: int, band: armour}
    steps:
      classes: ac for ac in 1 to 30 where armour_band(bonus, ac) == band
    gives: >-
      if lowest(classes) == 1 then "AC to {highest(classes)}"
      else if highest(classes) == 30 then "AC {lowest(classes)}+"
      else "AC {lowest(classes)}–{highest(classes)}"

  step_words:
    inputs: {bonus: int, step: int}
    gives: >-
      if step <= 3 then ""
      else if step == 4 then "roll {signed(bonus)}, advantage"
      else "roll {signed(bonus)}"

  morale_words:
    inputs: {army: army}
    gives: >-
      if army.morale == inspired then "DC {options.morale_dc}, advantage"
      else if army.morale == shaken then "DC {options.morale_dc}, disadvantage"
      else "DC {options.morale_dc}"

  grounds_at:
    inputs: {stage: int}
    gives: first((ground.label for ground in terrains where ground.steps == stage - 1), "–")

  save_words:
    inputs: {army: army}
    steps:
      others: >-
        list(army.strength_save, army.dexterity_save, army.constitution_save,
        army.intelligence_save, army.charisma_save)
    # A file that gives only Wisdom has not said that the others are 0.
    gives: >-
      if all(save == 0 for save in others) then "Wis {signed(army.wisdom_save)}; others as the creature"
      else "Str {signed(army.strength_save)}, Dex {signed(army.dexterity_save)},
      Con {signed(army.constitution_save)}, Int {signed(army.intelligence_save)},
      Wis {signed(army.wisdom_save)}, Cha {signed(army.charisma_save)}"
