extends: dead-running

units:
  character:
    about: A Null, or one of its psychic escort.
    given:
      intelligence: {type: trait_now, changes: true}
      strength: {type: trait_now, changes: true}
      charisma: {type: trait_now, changes: true}
      insight: {type: trait_now, changes: true}
      talent:
        type: list of talents
        most: 1
        default: []
        about: The talent that the character is trained in, if any.
      is_null: {type: bool, default: false, label: A Null}
      description: {type: text, default: "", quiet: true}
      made_up: {type: bool, default: false, quiet: true, about: True of a sample from no book.}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}
    state:
      suspicion: {type: tokens, start: 0}

    sheet:
      title: "{character.name}"
      subtitle: "{role_words(character)}"
      blocks:
        - {text: "{character.description}", wide: true, when: character.description != ""}
        - wide: true
          stats:
            - for: trait in traits
              label: "{trait}"
              value: "{die_words(die_of(character, trait))}"
        - title: Reading minds
          wide: true
          when: character.insight > 0
          grid:
            rows: talent in talents
            columns:
              Talent: "{talent}{if talent in character.talent then ' (own)' else ''}"
              Run: "{run_length(character.insight, talent in character.talent)}"
              Reach: "{talent.reach}"
              Gives: "{talent.text}"
          note: The run is how many numbers you name. It can wrap past the top of the die to 1.
        - title: Chance in a mundane test
          when: length(mundane_traits(character)) > 0
          grid:
            rows: trait in mundane_traits(character)
            columns:
              - {label: Resistance, value: "{trait}"}
              - for: resistance in 3 to 6
                label: "{resistance}"
                value: "{chance(mundane(die_of(character, trait), resistance).success)}"
        - title: Chance in an Insight test
          when: character.insight > 0
          grid:
            rows: trained in list(true, false) where length(character.talent) > 0 or not trained
            columns:
              - {label: Resistance, value: "{if trained then 'Own talent' else 'Untrained'}"}
              - for: resistance in 2 to 6
                label: "{resistance}"
                value: "{chance(insight(character.insight, resistance, 1, trained).success)}"
        - title: Traits after harm
          grid:
            rows: trait in traits
            columns:
              - {label: Trait, value: "{trait}"}
              - for: losses in 0 to 4
                label: "{if losses == 0 then 'Now' else signed(-losses)}"
                value: "{die_words(lowered(die_of(character, trait), losses))}"
          note: Cross off a die for each harmful test that you lose. A trait at 0 cannot be tested.
        - title: Suspicion
          blanks:
            - label: Lay your tokens here
              note: 1 buys a re-roll. The narration costs 1, then 2, then 3.
        - title: This run
          wide: true
          blanks:
            - label: The opposition that we expect
            - label: Whom I suspect

    cards:
      stats:
        title: "{character.name}"
        subtitle: "{role_words(character)}"
        blocks:
          - grid:
              rows: trait in traits
              columns:
                Trait: "{trait}"
                Die: "{die_words(die_of(character, trait))}"
          - stats:
              - for: talent in character.talent
                label: "{talent}"
                value: >-
                  A run of {run_length(character.insight, true)}. {talent.reach}. {talent.text}
            when: length(character.talent) > 0
          - text: Nobody can read you, but anyone can sense your static.
            when: character.is_null

procedures:
  award:
    name: Award suspicion
    about: Anyone at the table can do this, for a suspicious act.
    inputs:
      character: character
      devious: {type: bool, default: false, label: It was very devious}
    steps:
      suspicion: {is: character.suspicion + 1 + count(devious), label: Suspicion now}
    set:
      character.suspicion: suspicion
    says: "{character} earns {1 + count(devious)} suspicion."

  spend_suspicion:
    name: Spend suspicion
    about: Pays for a re-roll, or for stealing the narration.
    inputs:
      character: character
      buys: {choices: [re-roll, narration]}
      thefts: {type: int, min: 0, max: 10, default: 0, label: Times it was stolen already}
    requires:
      - that: character.suspicion >= price(buys == narration, thefts)
        else: >-
          That costs {price(buys == narration, thefts)} suspicion, and {character} has
          {character.suspicion}.
    steps:
      cost: {is: "price(buys == narration, thefts)", quiet: true}
      suspicion: {is: character.suspicion - cost, label: Suspicion left}
    set:
      character.suspicion: suspicion
    says:
      - when: buys == "re-roll"
        text: "{character} buys a re-roll, and the token goes to the GM as harm."
      - when: buys == narration
        text: "{character} steals the narration for {cost}."

  lower_trait:
    name: Lower a trait
    about: The price of losing a harmful test. The player chooses the trait.
    inputs:
      character: character
      trait: traits
    requires:
      - that: die_of(character, trait) > 0
        else: "{character} has no {trait} left to lose."
    steps:
      die: {is: "lowered(die_of(character, trait), 1)", label: Sides now, quiet: true}
    set:
      character.intelligence: lowered(character.intelligence, count(trait == intelligence))
      character.strength: lowered(character.strength, count(trait == strength))
      character.charisma: lowered(character.charisma, count(trait == charisma))
      character.insight: lowered(character.insight, count(trait == "insight"))
    says:
      - "{character} now has {trait} {die_words(die)}, for good."
      - when: die == 0
        text: It cannot be tested. The GM decides, unless another trait can stand in.

  price:
    inputs: {is_theft: bool, thefts: int}
    gives: if is_theft then thefts + 1 else 1

  die_of:
    inputs: {character: character, trait: traits}
    gives: >-
      if trait == intelligence then character.intelligence
      else if trait == strength then character.strength
      else if trait == charisma then character.charisma
      else character.insight

  traits_left:
    inputs: {character: character}
    gives: trait for trait in traits where die_of(character, trait) > 0

  mundane_traits:
    inputs: {character: character}
    gives: trait for trait in traits_left(character) where trait != "insight"

  lowered:
    inputs: {die: int, sizes: int}
    gives: if die - 2 * sizes < 4 then 0 else die - 2 * sizes

  die_words:
    inputs: {die: int}
    gives: if die == 0 then "0" else "d{die}"

  role_words:
    inputs: {character: character}
    steps:
      role: if character.is_null then "Null" else "Escort"
    gives: if character.made_up then "{role} · a made-up sample" else role
