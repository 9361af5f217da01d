# A test within a run, a move at a time: the roll, harm and re-rolls, the narration, and its price.
extends: dead-running

procedures:
  try_mundane:
    name: Mundane test
    about: A test can be tried again only if one of its outcomes has changed.
    inputs:
      battle: delivery
      character: {from: member for member in battle.team where length(mundane_traits(member)) > 0}
      base: base_resistance
      pressed: {type: bool, default: false, label: "Hurried, or against a group"}
      harmful: {type: bool, default: false, label: "Harmful, for 1 harm"}
      trait:
        from: mundane_traits(character)
        choice_label: >-
          {trait} (d{die_of(character, trait)},
          {percent_to_pass(die_of(character, trait), base + count(pressed, harmful))}%)
    steps:
      paid: pay_for_harm(battle, harmful)
      result: {is: "mundane(die_of(character, trait), base, pressed, harmful)", label: Test}
    set:
      battle.test: "mundane"
      battle.players: list(character)
      battle.sides: die_of(character, trait)
      battle.resistance: result.resistance
      battle.roll: result.roll
      battle.success: result.success
      battle.phase: rolled
    says: "{character} tests {trait}, and {if result.success then 'succeeds' else 'fails'} so far."
    dice_for: "{trait} of {character}"

  percent_to_roll:
    about: The chance that a die shows this much or more, to the nearest hundredth.
    inputs: {sides: int, needed: int}
    gives: (200 * max(sides - needed + 1, 0) + sides) // (2 * max(sides, 1))

  percent_to_pass:
    inputs: {sides: int, resistance: int}
    gives: if resistance < 4 then 100 else percent_to_roll(sides, resistance)

  read_mind:
    name: Read a mind
    about: Rolls the hidden die. Of a group, give the highest resistance.
    inputs:
      battle: delivery
      character: {from: member for member in battle.team where member.insight > 0}
      talent: {type: talents, default: "first(join(character.talent, talents))"}
      base: base_resistance
      group: {type: bool, default: false, label: Against a group}
      harmful: {type: bool, default: false, label: "Harmful, for 1 harm"}
      mind: {type: minds, default: living}
    requires:
      - that: mind == living or talent == devour
        else: Only Devour reaches the dead or a Null.
      - that: mind != "resisting-null"
        else: A Null resists unless it is helpless.
    steps:
      paid: pay_for_harm(battle, harmful)
      resistance: base + count(group, harmful)
      span: {is: "run_length(character.insight, talent in character.talent)", quiet: true}
    set:
      - battle.test: reading
        battle.players: list(character)
        battle.talent: list(talent)
        battle.sides: 2 * resistance
        battle.resistance: resistance
        battle.span: span
      - when: mind == dead
        battle.success: true
        battle.phase: rolled
    then:
      - {run: hide_roll(battle), when: mind != dead}
    says:
      - "{character} uses {talent}."
      - {when: group or harmful, text: "{working(base, group, 'a group', harmful)}"}
      - {when: mind == dead, text: On the dead it always works.}
    chances: {of: Success, when: mind == living, that: d(2 * resistance) <= span}

  be_read:
    name: An opponent reads a character
    about: Rolls the character's Insight die where the GM cannot see it.
    inputs:
      battle: delivery
      character:
        from: member for member in battle.team where member.insight > 0 and not member.is_null
      base: base_resistance
      group: {type: bool, default: false, label: A group of opponents}
      harmful: {type: bool, default: false, label: "Harmful, for 1 harm"}
    steps:
      paid: pay_for_harm(battle, harmful)
      resistance: base + count(group, harmful)
    set:
      battle.test: being-read
      battle.players: list(character)
      battle.sides: character.insight
      battle.resistance: resistance
      battle.span: resistance
    then:
      - hide_roll(battle)
    says:
      - An opponent reaches for the mind of {character}.
      - {when: group or harmful, text: "{working(base, group, 'a group', harmful)}"}
    chances: {of: The mind is read, that: d(character.insight) <= resistance}

  guess:
    name: Name the run
    inputs:
      battle: delivery
      start: {type: int, min: 1, max: battle.sides, label: The run starts at}
    steps:
      named: {is: "run_of(start, battle.span, battle.sides)", label: The run}
      roll: {is: battle.hidden_roll, show: public, label: The hidden die}
      found: {is: "in_run(roll, start, battle.span, battle.sides)", quiet: true}
      success: {is: if battle.test == reading then found else not found, quiet: true}
    outputs: [success, roll]
    set:
      battle.hidden_roll: 0
      battle.roll: roll
      battle.success: success
      battle.phase: rolled
    says: >-
      The run {if found then "holds" else "misses"} the {roll}, so {battle.players[1]}
      {if success then "succeeds" else "fails"} so far.

  attack:
    name: Attack another player
    in_play: "{battle.team[battle.turn]} attacks another player"
    about: The attacker is the player whose turn it is.
    inputs:
      battle: delivery
      trait:
        from: traits_left(battle.team[battle.turn])
        label: Attacker's trait
        in_play: Trait of {battle.team[battle.turn]}
      defender:
        from: >-
          member for member in battle.team
          where member != battle.team[battle.turn] and length(traits_left(member)) > 0
      defence:
        from: traits_left(defender)
        label: Defender's trait
        in_play: Trait of {defender}
        choice_label: >-
          {defence} (d{die_of(defender, defence)}, the attack wins
          {percent_to_roll(die_of(battle.team[battle.turn], trait),
          fight_resistance(die_of(defender, defence)))}%)
    steps:
      attacker: {is: "battle.team[battle.turn]", quiet: true}
      result: {is: "fight(die_of(attacker, trait), die_of(defender, defence))", label: Fight}
    set:
      battle.test: "fight"
      battle.players: list(attacker, defender)
      battle.sides: die_of(attacker, trait)
      battle.resistance: result.resistance
      battle.harmful: true
      battle.roll: result.roll
      battle.success: result.success
      battle.phase: rolled
    says: "{attacker} attacks {defender}. Either can still buy a re-roll."
    dice_for: "{trait} of {battle.team[battle.turn]}, against {defender}"

  add_harm:
    name: Make it harmful
    in_play: Make it harmful, for 1 harm
    about: The GM spends 1 harm, at any time before the narration starts.
    inputs: {battle: delivery}
    requires:
      - that: not battle.harmful
        else: This test is harmful already.
      - that: battle.harm > 0
        else: The GM has no harm to spend.
    then:
      - pay_for_harm(battle, true)
      - {run: raise_resistance(battle), when: battle.test == "mundane"}

  reroll:
    name: Buy a re-roll
    inputs:
      battle: delivery
      character:
        from: player for player in battle.players where player.suspicion > 0
        choice_label: "{character} ({price(false, 0)} of {character.suspicion} suspicion)"
    requires:
      - that: battle.roll > 0
        else: No die was rolled.
    set:
      battle.harm: battle.harm + 1
    then:
      - spend_suspicion(character, "re-roll")
      - {run: hide_roll(battle), when: 'battle.test in list(reading, "being-read")'}
      - {run: roll_again(battle), when: 'battle.test in list("mundane", "fight")'}
    chances:
      of: "{battle.players[1]} succeeds"
      when: battle.test in list("mundane", "fight")
      that: d(battle.sides) >= battle.resistance

  begin_narration:
    name: Begin the narration
    about: The result stands, and no more harm can be added.
    inputs: {battle: delivery}
    steps:
      # When a character fails alone, this leaves nobody, and the GM narrates.
      narrator: {is: "without(battle.players, loser(battle))", quiet: true}
    set:
      battle.narrator: narrator
      battle.phase: narrating
    says: >-
      {battle.players[1]} {if battle.success then "succeeds" else "fails"}.
      {if length(narrator) == 0 then "The GM" else narrator[1].name} narrates.
      {talent_words(battle.talent, battle.success)}

  steal_narration:
    name: Steal the narration
    inputs:
      battle: delivery
      thief:
        from: >-
          member for member in without(battle.team, battle.narrator)
          where member.suspicion >= price(true, battle.thefts)
        choice_label: "{thief} ({price(true, battle.thefts)} of {thief.suspicion} suspicion)"
    steps:
      paid: spend_suspicion(thief, narration, battle.thefts)
    set:
      battle.narrator: list(thief)
      battle.thefts: battle.thefts + 1

  end_narration:
    name: End the narration
    inputs: {battle: delivery}
    steps:
      hurts:
        is: battle.harmful and any(length(traits_left(player)) > 0 for player in loser(battle))
        quiet: true
    set:
      - {when: hurts, battle.phase: harmed}
    then:
      - {run: close_test(battle), when: not hurts}
    says:
      - The narration ends.
      - {when: hurts, text: "{loser(battle)} lost a harmful test, and must lower a trait."}

  take_harm:
    name: Lower a trait
    in_play: Lower a trait of {loser(battle)}
    inputs:
      battle: delivery
      trait: {from: "traits_left(first(loser(battle)))"}
    set:
      battle.traits_lowered: battle.traits_lowered + 1
    then:
      - lower_trait(first(loser(battle)), trait)
      - close_test(battle)

  pay_for_harm:
    helper: true
    inputs: {battle: delivery, harmful: bool}
    requires:
      - that: battle.harm > 0 or not harmful
        else: The GM has no harm to spend.
    set:
      battle.harm: battle.harm - count(harmful)
      battle.harmful: harmful
    says:
      - {when: harmful, text: "The GM spends 1 harm, and the test is harmful."}

  raise_resistance:
    helper: true
    inputs: {battle: delivery}
    steps:
      result: late_harm(battle.sides, battle.resistance, battle.roll)
    set:
      battle.resistance: result.raised
      battle.roll: result.roll
      battle.success: result.success
    dice_for: "{battle.players[1]}"

  hide_roll:
    helper: true
    inputs: {battle: delivery}
    steps:
      hidden: {is: d(battle.sides), show: sealed}
    set:
      battle.hidden_roll: hidden
      battle.roll: 0
      battle.phase: guessing
    says: >-
      A d{battle.sides} is rolled in secret.
      {if battle.test == reading then battle.players[1].name else "The GM"} names a run of
      {min(battle.span, battle.sides)}.

  roll_again:
    helper: true
    inputs: {battle: delivery}
    steps:
      roll: d(battle.sides)
      success: roll >= battle.resistance
    set:
      battle.roll: roll
      battle.success: success
    says: >-
      {roll} against {battle.resistance}: {battle.players[1]}
      {if success then "succeeds" else "fails"} so far.
    dice_for: "{battle.players[1]} rolls again: needs {battle.resistance}"

  close_test:
    helper: true
    inputs: {battle: delivery}
    set:
      battle.tests: battle.tests + 1
      battle.players: []
      battle.talent: []
      battle.narrator: []
      battle.harmful: false
      battle.roll: 0
      battle.thefts: 0
      battle.phase: if battle.in_end_game then end_game else scene
    then:
      - {run: pass_turn(battle), when: battle.test == "fight"}

  loser:
    about: The first player on a failure, and on a success the defender, if there is one.
    inputs: {battle: delivery}
    steps:
      tested: list(battle.players[1])
    gives: if battle.success then without(battle.players, tested) else tested

  talent_words:
    inputs: {used: list of talents, success: bool}
    gives: first((if success then talent.success else talent.failure for talent in used), "")
