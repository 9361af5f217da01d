# A party of heroes against an army.
extends: war5e

rulings:
  - >-
    In a forecast of a party against an army, the heroes act first, deal their damage flat, and stop
    at 0 hit points. One with no open front neither strikes nor is struck.

types:
  hero_hp: {type: int, min: 0, max: 10000, label: Hit points}
  hero_damage: {type: int, min: 0, max: 1000, label: Damage a round}
  hero_fronts: {type: int, min: 0, max: 8, label: Open fronts}
  whole_party:
    type: list of party
    default: []
    most: 1
    label: A whole party
    about: Its heroes all take part, with any whom you add below.

units:
  hero:
    about: One hero, with just what a fight against an army needs.
    given:
      ac: {type: armour_class, changes: true}
      hp: {type: hero_hp, changes: true}
      max_hp:
        type: hero_hp
        default: hp
        quiet: true
        label: Most hit points
        about: Give it for a hero who starts wounded.
      damage:
        type: hero_damage
        about: What they deal to an army in an average round, with misses and area effects counted.
      save_bonus:
        type: modifier
        default: 3
        quiet: true
        about: A usual saving throw, for a forecast against a breath or a spell.
      size: {type: sizes, default: medium, changes: true, quiet: true}
      open_fronts:
        type: hero_fronts
        max: size.fronts
        default: size.fronts
        changes: true
        about: An ally at the back or a wall closes one, and a corner or a formed squad two.
      cover: {type: covers, default: none, changes: true, label: Cover from volleys}
      description: {type: text, default: "", quiet: true}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}

    token:
      bar: hp
      # Only a forecast reads it.
      assumes: {damage: 0}
      roll20:
        ac: npc_ac or ac
        size: {path: token.squares, means: {"1": medium, "2": large, "3": huge, "4": gargantuan}}
      target_of: [threat, volley]
      actors:
        dnd5e:
          bar: attributes.hp
          reads:
            ac: system.attributes.ac.value
            hp: system.attributes.hp.value
            size:
              path: system.traits.size
              means: {tiny: medium, sm: medium, med: medium, lg: large, huge: huge, grg: gargantuan}
            cover:
              path: statuses
              means: {coverHalf: half, coverThreeQuarters: three-quarters, coverTotal: full}

    sheet:
      title: "{hero.name}"
      subtitle: A hero against an army
      blocks:
        - text: "{hero.description}"
          wide: true
          when: hero.description != ""
        - wide: true
          stats:
            - {label: Armour class, value: "{hero.ac}", note: "{armour[hero.ac]}"}
            - {label: Hit points, value: "{hero.hp}", note: "of {hero.max_hp}"}
            - {label: Damage, value: "{hero.damage}", note: an average round}
            - {label: Open fronts, value: "{hero.open_fronts}", note: "of {hero.size.fronts}"}
        - title: Closing fronts
          grid:
            rows: shelter in shelters
            columns:
              - {label: Shelter, value: "{shelter}"}
              - {label: Fronts left open, value: "{hero.size.fronts - shelter.closes}"}
          note: >-
            Only the best counts. Behind the line or in full cover, there is no attack either way.
        - title: Area effects
          grid:
            rows: row in densities where row.multiplier > 1
            columns:
              Order: "{row}"
              Such as: "{row.example}"
              Damage: "× {row.multiplier}"
          note: Apply the army's save first, then multiply by its order where the effect lands.
        - title: In this fight
          wide: true
          blanks:
            - {label: Hit points left}
            - {label: Open fronts}
            - {label: Damage dealt}
            - {label: XP earned}

  party:
    about: Heroes who are written once, and used in many encounters.
    given:
      heroes: {type: list of hero, least: 1, most: 12, shared: true}
      description: {type: text, default: "", quiet: true}
    sheet:
      title: "{party.name}"
      subtitle: A party of {length(party.heroes)}
      blocks:
        - text: "{party.description}"
          wide: true
          when: party.description != ""
        - wide: true
          grid:
            rows: hero in party.heroes
            columns:
              Hero: "{hero}"
              Armour class: "{hero.ac}"
              Hit points: "{hero.hp} of {hero.max_hp}"
              Damage a round: "{hero.damage}"
              Open fronts: "{hero.open_fronts}"
        - title: Hit points left, and XP
          wide: true
          blanks:
            - {for: hero in party.heroes, label: "{hero}"}

battles:
  stand:
    name: Heroes' stand
    about: A party fights an army until one of them is down. Pick the heroes, or give their numbers.
    given:
      army: army
      company: whole_party
      heroes: {type: list of hero, default: heroes_in(company), most: 12, changes: true}
      ac:
        type: list of int
        min: 1
        max: 30
        most: 12
        default: []
        quiet: true
        label: AC of each hero with no sheet
      hp:
        type: list of int
        min: 1
        max: 10,000
        most: 12
        default: []
        quiet: true
        label: Hit points of each
      damage:
        type: list of int
        min: 0
        max: 1,000
        most: 12
        default: []
        quiet: true
        label: Damage a round of each
      open_fronts:
        type: list of int
        min: 0
        max: 8
        most: 12
        default: 3 for each in ac
        quiet: true
        label: Open fronts of each
    state:
      party: {type: list of hero, start: heroes}
      rounds: {start: 0, min: 0, label: Rounds fought}
      # A battle that was saved without this counts from full strength.
      army_began: {start: if rounds == 0 then army.hp else army.max_hp, quiet: true}
    setup: gather_party
    phases:
      fighting: [hero_strikes, army_attacks, army_blasts, update_hero]
    players: {hero_strikes: hero}
    policy: fight_round
    display:
      - group: Army
        with:
          - card: battle.army
            tap: hero_strikes
            with:
              - {bar: Hit points, value: battle.army.hp, of: battle.army.max_hp, show: roughly}
              - bar: To a morale test
                value: battle.army.breaking_point - battle.army.wounds % battle.army.breaking_point
                of: battle.army.breaking_point
                when: battle.army.hp > 0
              - note: "{plural(battle.army.ammunition, 'volley')} left"
                when: battle.army.ammunition > 0
                show: gm
              - {button: Its turn, tap: army_attacks}
      - group: Heroes
        with:
          - card: hero
            for: hero in battle.party
            tap: update_hero
            with:
              - {bar: Hit points, value: hero.hp, of: "max(hero.hp, hero.max_hp)"}
              - {pips: Open fronts, value: hero.open_fronts, of: hero.size.fronts}
      - line: "{hero}"
        for: hero in battle.party where stands(battle.army) and is_engaged(hero)
        from: battle.army
        to: hero
    ends: battle.army.hp == 0 or all(hero.hp == 0 for hero in battle.party)
    outputs:
      winner: >-
        if battle.army.hp == 0 then "heroes"
        else if all(hero.hp == 0 for hero in battle.party) then "army"
        else "none"
      rounds: battle.rounds
      fallen: hero for hero in battle.party where hero.hp == 0
      hero_falls: {is: any(hero.hp == 0 for hero in battle.party), label: At least one hero falls}
      army_loses:
        is: max(0, battle.army_began - battle.army.hp)
        label: "{battle.army}: hit points lost"

procedures:
  gather_party:
    helper: true
    inputs: {battle: stand}
    requires:
      - that: length(battle.heroes) + length(battle.ac) > 0
        else: Name the heroes, or give the ac, hp and damage of each.
      - that: >-
          all(length(figures) == length(battle.ac)
          for figures in list(battle.hp, battle.damage, battle.open_fronts))
        else: Give as many numbers for hp, damage and open_fronts as for ac, one for each hero.
    steps:
      named: with_party(battle.company, battle.heroes)
      others: >-
        new hero(name="Hero {place}", ac=battle.ac[place], hp=battle.hp[place],
        damage=battle.damage[place], size=size_for(battle.open_fronts[place]),
        open_fronts=battle.open_fronts[place])
        for place in 1 to length(battle.ac)
    set:
      battle.party: join(named, others)
      # A winner of "heroes" is shown as the units in this field.
      battle.heroes: join(named, others)
    then: refresh(battle.army)

  heroes_in:
    inputs: {parties: list of party}
    gives: hero for each in parties for hero in each.heroes

  with_party:
    about: A list that has any of the party already says who is there. Any other is of guests.
    inputs: {parties: list of party, heroes: list of hero}
    gives: >-
      if any(hero.name == member.name for hero in heroes for member in heroes_in(parties))
      then heroes else join(heroes_in(parties), heroes)

  size_for:
    about: The smallest size that has this many fronts.
    inputs: {open_fronts: int}
    gives: first(size for size in sizes where size.fronts >= open_fronts)

  is_engaged:
    inputs: {hero: hero}
    gives: hero.hp > 0 and hero.open_fronts > 0

  hero_strikes:
    name: A hero strikes
    inputs:
      battle: stand
      hero: {from: each for each in battle.party where is_engaged(each)}
      damage: {type: int, min: 0, max: 10000, default: hero.damage, about: After any save.}
      area: {type: densities, default: none, label: "Density, for an area effect"}
      damage_type: type_of_blow
      magical: magic_of_blow
    then: strike(battle.army, damage, area, damage_type, magical)
    says: "{hero} strikes."
    chances:
      of: A squad runs
      that: >-
        morale(battle.army,
        tests_due(battle.army, blow_on(battle.army, damage, area, damage_type, magical))).failed > 0

  army_attacks:
    name: The army attacks
    in_play: "{battle.army} {verb(battle.army, 'attacks')}"
    about: It attacks each engaged hero once, and the round ends.
    inputs: {battle: stand}
    steps:
      engaged: {is: hero for hero in battle.party where is_engaged(hero), quiet: true}
    set:
      battle.rounds: battle.rounds + 1
    then:
      - {run: recover(battle.army), when: can_recover(battle.army)}
      - run: >-
          attack_hero(battle.army, engaged[place],
          share_of(battle.army.members, place, length(engaged)))
        for: place in 1 to length(engaged) where battle.army.hp > 0
        show: public
    says: Round {battle.rounds + 1}.

  attack_hero:
    helper: true
    inputs: {army: army, hero: hero, attackers: int}
    steps:
      damage: mass_attack(melee(army), hero.ac, hero.open_fronts, attackers)
      hp: max(0, hero.hp - damage)
    set:
      hero.hp: hp
    says: >-
      {hero} {if damage == 0 then "is unhurt" else if hp == 0 then "takes {damage}, and falls"
      else "takes {damage}, and has {hp} left"}.
    dice_for: "{army} on {hero}"

  update_hero:
    name: Move or heal a hero
    inputs:
      battle: stand
      hero: {from: battle.party}
      open_fronts: {type: hero_fronts, max: hero.size.fronts, default: hero.open_fronts}
      hp: {type: hero_hp, default: hero.hp}
    set:
      hero.open_fronts: open_fronts
      hero.hp: hp
    says: "{hero} has {plural(hp, 'hit point')} and {plural(open_fronts, 'open front')}."

  fight_round:
    about: One round of a forecast. The heroes' damage comes to the same as one blow or as several.
    helper: true
    inputs: {battle: stand}
    then:
      - strike(battle.army, sum(hero.damage for hero in battle.party where is_engaged(hero)))
      - {run: army_attacks(battle), when: length(battle.army.specials) == 0}
      - {run: best_attack(battle), when: length(battle.army.specials) > 0}

  best_attack:
    helper: true
    inputs: {battle: stand}
    steps:
      army: battle.army
      engaged: hero for hero in battle.party where is_engaged(hero)
      targets: engaged[place] for place in 1 to min(2, length(engaged))
      better: >-
        special for special in army.specials where army.hp > 0 and is_ready(special)
        and length(targets) * special.damage > army.members * army.damage by special.damage
    then:
      - {run: "army_blasts(battle, better[1], targets)", when: length(better) > 0}
      - {run: army_attacks(battle), when: length(better) == 0}

  army_blasts:
    name: The army uses a special
    in_play: "{battle.army} {verb(battle.army, 'uses')} a special"
    about: In place of its attacks. This rolls the heroes' saves, and the round ends.
    inputs:
      battle: stand
      special: {from: each for each in battle.army.specials where is_ready(each)}
      heroes: {type: list of hero, from: battle.party, least: 1, most: 12, label: Whom it catches}
    set:
      battle.rounds: battle.rounds + 1
    then:
      - {run: recover(battle.army), when: can_recover(battle.army)}
      - use_special(battle.army, special)
      - {run: "blast_hero(special, hero)", for: hero in distinct(heroes)}
    says: Round {battle.rounds + 1}.
    chances:
      of: "{hero} takes it all"
      for: hero in distinct(heroes)
      that: after_save(special, hero.save_bonus) == special.damage

  blast_hero:
    helper: true
    inputs: {special: special, hero: hero}
    steps:
      damage: after_save(special, hero.save_bonus)
      hp: max(0, hero.hp - damage)
    set:
      hero.hp: hp
    says: "{hero} takes {damage}, and {if hp == 0 then 'falls' else 'has {hp} left'}."
    dice_for: "{hero}"

examples:
  - name: Two heroes stand against the Horde, and the one in light armour falls
    run: stand
    with:
      army: horde-of-berserkers
      ac: [14, 18]
      hp: [12, 40]
      damage: [30, 20]
      open_fronts: [3, 1]
    then:
      # 50 damage calls for one test, which fails. The Horde then hits AC 18 with advantage.
      - run: fight_round
        dice: [9, 4, 15]
        expect:
          battle.army.hp: 850
          hero.hp for hero in battle.party: [0, 36]
          fallen: Hero 1
          over: false
      - run: update_hero
        with: {hero: Hero 2, open_fronts: 0}
      - run: army_attacks
        expect:
          hero.hp for hero in battle.party: [0, 36]
          rounds: 2

  - name: A dragon breathes on two heroes, of whom one saves, and then has to bite
    run: stand
    with: {army: young-red-dragon, ac: [18, 18, 18], hp: [90, 90, 90], damage: [0, 0, 0]}
    then:
      - run: fight_round
        dice: [13, 14]
        expect:
          hero.hp for hero in battle.party: [34, 62, 90]
      - run: fight_round
        dice: [4, 8]
        expect:
          hero.hp for hero in battle.party: [0, 62, 90]
          hero_falls: true

  - name: A routed army does not strike back
    run: stand
    with: {army: horde-of-berserkers, army.hp: 30, ac: [10], hp: [1], damage: [30]}
    then:
      - run: fight_round
        expect: {over: true, winner: heroes, rounds: 1, length(fallen): 0}

  - name: Every hero needs all three numbers
    run: stand
    with: {army: horde-of-berserkers, ac: [14, 18], hp: [12], damage: [30, 20]}
    refused: true
