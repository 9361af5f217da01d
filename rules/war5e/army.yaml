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
        about: What one member deals in a round when its attacks hit.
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
        show: gm
        about: The volleys that the whole army has left. Full quivers are 20.
      density:
        from: row for row in densities where row.multiplier > 1
        default: loose
        about: How closely it usually stands.
      ranged_bonus: {type: modifier, default: attack_bonus}
      ranged_damage: {type: int, min: 0, max: 10000, default: damage}
      needs_ammunition:
        type: bool
        default: true
        quiet: true
        about: False if its ranged attack never runs out, as a cantrip does not.
      damage_type:
        type: damage_words
        default: ""
        about: Such as piercing. A VTT uses it for a hero's resistances.
      ranged_damage_type: {type: damage_words, default: "{damage_type}"}
      magical_attacks:
        type: bool
        default: false
        quiet: true
        about: True if its attacks pass a defence against nonmagical ones.
      strength_save: {type: modifier, default: 0}
      dexterity_save: {type: modifier, default: 0}
      constitution_save: {type: modifier, default: 0}
      intelligence_save: {type: modifier, default: 0}
      charisma_save: {type: modifier, default: 0}
      resistances: {type: list of defence, default: [], quiet: true}
      immunities: {type: list of defence, default: [], quiet: true}
      vulnerabilities: {type: list of defence, default: [], quiet: true}
      regeneration:
        type: int
        min: 0
        max: 10,000
        default: 0
        quiet: true
        about: The hit points that one member regains in a round.
      regeneration_stopped_by: {type: list of kind_of_damage, default: [], quiet: true}
      specials:
        type: list of special
        default: []
        quiet: true
        about: Breaths, damaging spells and the like.
      size: {type: text, default: "", quiet: true, about: "Of one member, such as Large."}
      speed: {type: text, default: ""}
      traits: {type: list of text, default: []}
      description: {type: text, default: "", quiet: true}
      based_on:
        type: text
        default: ""
        quiet: true
        about: Where its figures come from.
      picture:
        type: text
        default: ""
        quiet: true
        about: A PNG, JPEG, GIF or WebP file for its sheet, by its path from this file's folder.

    derived:
      name_is: {choices: [guessed, singular, plural], is: guessed, quiet: true}
      max_hp: {is: members * member_hp, min: 1, label: Most hit points, show: gm}
      breaking_point: {is: "member_hp * min(5, divide_up(members, 4))", min: 1}
      break_damage: {is: "member_hp * min(10, members // 2)", min: 0}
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
        quiet: true
        about: Each multiple of the breaking point calls for a morale test.
      losses:
        start: 0
        min: 0
        label: Hit points lost to heroes so far
        quiet: true
        about: The damage from heroes and the squads that ran. It earns XP.
      scars: {start: 0, min: 0, label: Hit points that cannot regenerate, quiet: true}
      is_seared: {start: false, label: Regeneration is stopped}

    token:
      bar: hp
      full: max_hp
      actors:
        dnd5e:
          type: npc
          bar: attributes.hp
          on_damage: [strike_army, strike_force, strike]
          on_turn: [attack_heroes, force_attacks_heroes]
          raises:
            # The bestiary's figures are used only for a creature that agrees on the first two.
            member_hp: system.attributes.hp.max
            ac: system.attributes.ac.value
            attack_bonus: attack.bonus
            damage: attack.damage
            damage_type: attack.type
            member_xp: system.details.xp.value
            strength_save: system.abilities.str.save.value
            dexterity_save: system.abilities.dex.save.value
            constitution_save: system.abilities.con.save.value
            intelligence_save: system.abilities.int.save.value
            wisdom_save: system.abilities.wis.save.value
            charisma_save: system.abilities.cha.save.value
            resistances: system.traits.dr
            immunities: system.traits.di
            vulnerabilities: system.traits.dv
            size:
              path: system.traits.size
              means: {tiny: '"Tiny"', sm: '"Small"', med: '"Medium"', lg: '"Large"', huge: '"Huge"',
                grg: '"Gargantuan"'}
          writes:
            system.attributes.ac.calc: '"flat"'
            system.attributes.ac.flat: army.ac
            system.attributes.hp.max: army.max_hp
            # An ability of 10 adds nothing, so each save is the army's own figure.
            system.abilities.str.bonuses.save: '"{army.strength_save}"'
            system.abilities.dex.bonuses.save: '"{army.dexterity_save}"'
            system.abilities.con.bonuses.save: '"{army.constitution_save}"'
            system.abilities.int.bonuses.save: '"{army.intelligence_save}"'
            system.abilities.wis.bonuses.save: '"{army.wisdom_save}"'
            system.abilities.cha.bonuses.save: '"{army.charisma_save}"'
            system.traits.size: '"grg"'
            prototypeToken.width: token_squares(army)
            prototypeToken.height: token_squares(army)
            # A later dnd5e converts an actor of this version when it is imported.
            _stats.systemVersion: '"5.3.0"'

    sheet:
      title: "{army.name}"
      subtitle: >-
        {if army.members == 1 then "One creature, {army.morale}"
        else "{army.members} strong, {army.morale}, in {army.density.density} order"}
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
              when: can_shoot(army)
            - label: Morale, DC {options.morale_dc}
              value: "{morale_words(army)}"
              note: holds {chance(morale_test(army).held)}
            - label: Breaking point
              value: "{army.breaking_point}"
              note: "break damage {army.break_damage}"
              show: gm
            - label: XP per {army.interval_damage} lost
              value: "{army.interval_reward}"
              note: "{army.total_xp} in all"
              show: gm
        - title: Against each engaged hero
          grid:
            rows: band in bands_in_use(army.attack_bonus)
            columns:
              - label: Open fronts
                value: "AC {band.range}"
                note: "{band.armour}"
              - for: fronts in list(3, 2, 1)
                label: "{fronts}"
                value: "{cell_words(melee(army), band.armour, fronts)}"
                note: |-
                  {if army.members < 2 * fronts or threat_step(band.armour, fronts) <= 3
                  then hit_words(melee(army), band.armour, fronts) else
                  "{hit_words(melee(army), band.armour, fronts)}
                  average {average(threat(army, band.least, fronts).damage)}"}
          note: >-
            Damage each round. A bonus is an attack to roll, and an average is for the row's lowest
            AC. With no front open, no attacks go either way.{sharing_words(army)}
        - title: Volley at each hero
          when: can_shoot(army)
          grid:
            rows: band in bands_in_use(army.ranged_bonus)
            columns:
              - {label: Cover, value: "AC {band.range}"}
              - for: cover in covers where cover.open_fronts > 0
                label: "{cover.cover}"
                value: "{cell_words(ranged(army), band.armour, cover.open_fronts)}"
                note: "{hit_words(ranged(army), band.armour, cover.open_fronts)}"
          note: >-
            {if army.needs_ammunition then "A volley costs 1 ammunition, however many heroes it
            strikes." else "It needs no ammunition."}
        - title: Specials
          when: length(army.specials) > 0
          stats:
            - for: special in army.specials
              label: "{special}"
              value: "{special_words(special)}{limit_words(special)}."
          note: Against an army, each member's use is an area effect.
        - title: Against big creatures
          when: army.members > 1
          grid:
            rows: band in bands_in_use(army.attack_bonus)
            columns:
              - {label: Open fronts, value: "AC {band.range}"}
              - for: fronts in list(8, 7, 6, 5, 4)
                label: "{fronts}"
                value: "{cell_words(melee(army), band.armour, fronts)}"
          note: Large creatures have 4 fronts, Huge 6 and Gargantuan 8.
        - title: Notes
          when: not can_shoot(army) and length(army.specials) == 0
          blanks:
            - label: Each hero's AC and open fronts
        - title: Threat chart
          when: army.members > 1
          grid:
            rows: step in 1 to 5
            columns:
              - {label: Step, value: "{step}"}
              - label: It lands
                value: >-
                  {if step <= 3 then "always" else if step == 4 then "on a hit, with advantage"
                  else "on a hit"}
              - {label: Melee, value: "{army.threat_chart[step]}"}
              - {label: Volley, value: "{army.volley_chart[step]}", when: can_shoot(army)}
          note: Drop a step for each closed front and each armour grade.
        - title: War damage chart
          grid:
            rows: row in war_stages
            columns:
              - {label: Stage, value: "{row}"}
              - {label: On a hit, value: "{grounds_at(row.stage)}"}
              - {label: On a miss, value: "{grounds_at(row.stage - 1)}"}
              - {label: Damage, value: "{army.war_chart[row.stage]}"}
              - label: Shooting
                value: "{shot_damage(army, army.members, row)}"
                when: can_shoot(army)
          note: >-
            Attack at {signed(army.attack_bonus)}, and find the ground that the target holds. The
            loser tests morale, and on a failure its losses double.
        - title: One member's saves
          stats:
            - {for: save in saves_of(army), label: "{save.label}", value: "{signed(save.bonus)}"}
            - label: Wisdom
              value: "{signed(army.wisdom_save)}. For the others, see its creature."
              when: length(saves_of(army)) == 0
        - stats:
            - label: Area effects
              value: >-
                × {caught(army, army.density)}{if army.members == 1 then ""
                else " while it is in {army.density.density} order"}
            - {for: line in defences_of(army), label: "{line.label}", value: "{line.words}"}
            - {label: Size, value: "{army.size}", when: army.size != ""}
            - {label: Speed, value: "{army.speed}", when: army.speed != ""}
            - {label: Trait, value: "{trait}", for: trait in army.traits}
            - {label: Based on, value: "{army.based_on}", when: army.based_on != "", show: gm}
        - title: Hit points
          wide: true
          track:
            total: army.max_hp
            every: if army.members == 1 then 10 else members_a_mark(army) * army.member_hp
          note: >-
            Count every loss here. A mark is {if army.members == 1 then "ten hit points"
            else if members_a_mark(army) == 1 then "one member" else "five members"}, and calls for
            no test.
        # Clashes and squads that run cost hit points too, so tests cannot be marks on that track.
        - title: Running totals against heroes
          when: army.members > 1
          wide: true
          show: gm
          blanks:
            - label: "Damage that heroes dealt: test morale at each {army.breaking_point}"
            - label: >-
                That damage and the squads that ran: {army.interval_reward} XP for each
                {army.interval_damage}
          note: >-
            A failed test costs {army.break_damage} hit points, and brings no further test. Losses
            in a clash go in neither total.
        - title: Ammunition
          wide: true
          when: army.ammunition > 0 and army.needs_ammunition
          track: {total: army.ammunition, every: 1}

    cards:
      stats:
        title: "{army.name}"
        subtitle: Against heroes, by open fronts
        blocks:
          - stats:
              AC: "{army.ac}"
              Hit points: "{army.max_hp}"
              Area: "× {caught(army, army.density)}"
          - grid:
              rows: band in bands_in_use(army.attack_bonus)
              columns:
                - {label: v AC, value: "{band.range}"}
                - for: fronts in list(3, 2, 1)
                  label: "{fronts} open"
                  value: "{cell_words(melee(army), band.armour, fronts)}"
                  note: "{hit_words(melee(army), band.armour, fronts)}"
          - stats:
              Morale: >-
                {morale_words(army)}, DC {options.morale_dc}, at each {army.breaking_point} damage
                from heroes. A failure costs {army.break_damage}.
              XP: "{army.interval_reward} for each {army.interval_damage} lost to heroes."
            show: gm
      war:
        title: "{army.name}"
        subtitle: >-
          {if is_engine(army) then "At an army, shoots at {signed(army.ranged_bonus)}"
          else "In a clash, attacks at {signed(army.attack_bonus)}"}
        blocks:
          - grid:
              rows: ground in terrains
              columns:
                Target holds: "{ground}"
                Hit: "{card_damage(army, 1 + ground.steps)}"
                Miss: "{card_damage(army, 2 + ground.steps)}"
          - title: Saves
            when: length(saves_of(army)) > 0
            stats:
              - {for: save in saves_of(army), label: "{save.label}", value: "{signed(save.bonus)}"}
          - stats:
              - {label: Members, value: "{army.members} × {army.member_hp} hit points", show: gm}
              - label: Volleys
                value: >-
                  {if army.needs_ammunition then "{army.ammunition}" else "Any number"}, at
                  {signed(army.ranged_bonus)} for {army.ranged_damage} a hit
                when: can_shoot(army)
              - for: line in notes_on(army) where length(army.specials) == 0
                label: "{line.label}"
                value: "{line.words}"
      specials:
        for: each in list(army) where length(army.specials) > 0
        title: "{army.name}"
        subtitle: Specials and traits
        blocks:
          - stats:
              - for: special in army.specials
                label: "{special}"
                value: "{special_words(special)}{limit_words(special)}."
              - {for: line in notes_on(army), label: "{line.label}", value: "{line.words}"}

# Words that the sheet and the cards share.
procedures:
  token_squares:
    about: The width of its token. One creature has its own space, and a crowd is drawn smaller.
    inputs: {army: army}
    gives: >-
      1 + count(space <= army.members * (if army.size == "Gargantuan" then 16
      else if army.size == "Huge" then 9 else if army.size == "Large" then 4 else 1)
      for space in list(2, 9, 16, 100, 250, 600, 1500))

  bands_in_use:
    about: Each armour band that some AC falls in, with its lowest AC.
    inputs: {bonus: int}
    steps:
      bands: armour_band(bonus, ac) for ac in 1 to 30
    gives: >-
      band_of(band, (ac for ac in 1 to 30 where bands[ac] == band))
      for band in armour where band in bands

  band_of:
    inputs: {band: armour, classes: list of int}
    steps:
      range: >-
        if highest(classes) == 30 then "{lowest(classes)}+"
        else "{lowest(classes)}–{highest(classes)}"
    gives: record(armour=band, least=lowest(classes), range=range)

  cell_words:
    about: The damage where it always lands, or else the attacks to roll.
    inputs: {attack: melee, band: armour, open_fronts: int}
    steps:
      step: threat_step(band, open_fronts)
    gives: >-
      if attack.members == 1 then signed(attack.bonus)
      else if attack.members < 2 * open_fronts then "{attack.members} at {signed(attack.bonus)}"
      else if step <= 3 then "{threat_damage(attack, band, open_fronts)}"
      else if step == 4 then "{signed(attack.bonus)} adv."
      else signed(attack.bonus)

  hit_words:
    inputs: {attack: melee, band: armour, open_fronts: int}
    steps:
      step: threat_step(band, open_fronts)
    gives: >-
      if attack.members < 2 * open_fronts then "{attack.one_hit} on a hit"
      else if step <= 3 then ""
      else "{attack.chart[step]} on a hit"

  sharing_words:
    inputs: {army: army}
    gives: >-
      if army.members == 1 then " It attacks one hero a round."
      else if army.members < 20 then " These are for one hero. Against more, share out its members:
      with fewer than two for each open front, each rolls to hit."
      else ""

  limit_words:
    inputs: {special: special}
    steps:
      recharge: >-
        if special.recharge == 0 then ""
        else if special.recharge == 6 then ". Recharge 6"
        else ". Recharge {special.recharge}–6"
      uses: if special.uses == 0 then "" else ". {plural(special.uses, 'use')}"
    gives: '"{recharge}{uses}"'

  defences_of:
    inputs: {army: army}
    steps:
      stopped: >-
        if length(army.regeneration_stopped_by) == 0 then ""
        else ", stopped by {army.regeneration_stopped_by}"
      lines: >-
        list(record(label="Resists", words="{army.resistances}"),
        record(label="Immune to", words="{army.immunities}"),
        record(label="Vulnerable to", words="{army.vulnerabilities}"),
        record(label="Regenerates", words=if army.regeneration == 0 then "none"
        else "{army.regeneration} a round for each wounded member{stopped}"))
    gives: line for line in lines where line.words != "none"

  notes_on:
    about: All that a card has room to say of one member, besides its figures.
    inputs: {army: army}
    steps:
      body: words for words in list(army.size, army.speed) where words != ""
      lines: >-
        list(record(label=if army.size == "" then "Speed" else "Body", words="{body}"),
        record(label="Traits", words="{army.traits}"))
    gives: join(defences_of(army), (line for line in lines where line.words != "none"))

  is_engine:
    inputs: {army: army}
    gives: army.damage == 0 and can_shoot(army)

  card_damage:
    inputs: {army: army, stage: int}
    gives: >-
      if is_engine(army) then shot_damage(army, army.members, war_stages[stage])
      else army.war_chart[stage]

  members_a_mark:
    inputs: {army: army}
    gives: if army.members < 20 then 1 else 5

  morale_words:
    inputs: {army: army}
    gives: >-
      if army.morale == inspired then "{signed(army.wisdom_save)} adv."
      else if army.morale == shaken then "{signed(army.wisdom_save)} dis."
      else signed(army.wisdom_save)

  grounds_at:
    inputs: {stage: int}
    gives: first((ground.label for ground in terrains where ground.steps == stage - 1), "–")

  saves_of:
    about: Nothing if only Wisdom is set, since a file that gives no others has not said they are 0.
    inputs: {army: army}
    steps:
      saves: >-
        list(record(label="Str", bonus=army.strength_save),
        record(label="Dex", bonus=army.dexterity_save),
        record(label="Con", bonus=army.constitution_save),
        record(label="Int", bonus=army.intelligence_save),
        record(label="Wis", bonus=army.wisdom_save),
        record(label="Cha", bonus=army.charisma_save))
      given: any(save.bonus != 0 for save in saves where save.label != "Wis")
    gives: save for save in saves where given
