# A whole battle: secret strategies, rounds with missions between them, and recovery.
extends: rules-of-war

battles:
  war:
    about: Two armies fight until one has no tokens. Pick the armies, or give only the numbers.
    given:
      a: {type: army, label: First army, default: 'new army(name="The first army", troops=1000)'}
      b: {type: army, label: Second army, default: 'new army(name="The second army", troops=1000)'}
      scale: battle_scale
      a_tokens:
        type: token_count
        default: size(a.troops, b.troops, scale).a_tokens
        label: First army's tokens
        in_play: "Tokens for {a}"
      b_tokens:
        type: token_count
        default: size(a.troops, b.troops, scale).b_tokens
        label: Second army's tokens
        in_play: "Tokens for {b}"
      a_factors:
        type: list of factors
        distinct: true
        default: factor for factor in factors where factor in a.edges and factor not in b.edges
        changes: true
        label: First army's factors
        in_play: "Factors for {a}"
      b_factors:
        type: list of factors
        distinct: true
        from: without(factors, a_factors)
        default: >-
          factor for factor in without(factors, a_factors)
          where factor in b.edges and factor not in a.edges
        changes: true
        label: Second army's factors
        in_play: "Factors for {b}"
      a_offense:
        type: points
        default: 0
        quiet: true
        label: First army's offense
        in_play: "Offense for {a}"
        about: A forecast holds both splits to the end. At the table, each round has new ones.
      a_defense:
        type: points
        default: max(0, strength(a_factors) - a_offense)
        quiet: true
        label: First army's defense
        in_play: "Defense for {a}"
      b_offense:
        type: points
        default: 0
        quiet: true
        label: Second army's offense
        in_play: "Offense for {b}"
      b_defense:
        type: points
        default: max(0, strength(b_factors) - b_offense)
        quiet: true
        label: Second army's defense
        in_play: "Defense for {b}"
      sides: die_sides
      target: die_target
    derived:
      a_unnamed:
        is: max(0, a_offense + a_defense - strength(a_factors))
        label: First army's Strength from no named factor
        in_play: "Strength from no named factor for {a}"
      b_unnamed:
        is: max(0, b_offense + b_defense - strength(b_factors))
        label: Second army's Strength from no named factor
        in_play: "Strength from no named factor for {b}"
    state:
      rounds: {start: 0, min: 0, label: Rounds fought}
      a_left:
        start: a_tokens
        min: 0
        max: a_tokens
        label: First army's tokens left
        in_play: "Tokens left for {a}"
      b_left:
        start: b_tokens
        min: 0
        max: b_tokens
        label: Second army's tokens left
        in_play: "Tokens left for {b}"
      a_plan:
        start: 0
        min: 0
        show: sealed
        label: First army's offense this round
        in_play: "Offense this round for {a}"
      b_plan:
        start: 0
        min: 0
        show: sealed
        label: Second army's offense this round
        in_play: "Offense this round for {b}"
      a_ready:
        start: false
        label: First army has chosen
        in_play: "{a} {verb(a, 'has')} chosen"
      b_ready:
        start: false
        label: Second army has chosen
        in_play: "{b} {verb(b, 'has')} chosen"
      a_recovered:
        start: 0
        min: 0
        max: a_tokens
        label: First army's tokens recovered
        in_play: "Tokens recovered for {a}"
        quiet_at_zero: true
      b_recovered:
        start: 0
        min: 0
        max: b_tokens
        label: Second army's tokens recovered
        in_play: "Tokens recovered for {b}"
        quiet_at_zero: true
      finished: {start: false, quiet: true}
      has_regrouped: {start: false, quiet: true, about: The tokens left include those recovered.}
    phases:
      # Tokens can be edited to 0 in any phase, and recovery then takes the place of the rest.
      strategy: [plan_a, plan_b, break_off, regroup, regroup_with_own_dice]
      chaos: [fight, fight_with_own_dice, regroup, regroup_with_own_dice]
      spotlight:
        [plan_a, plan_b, give_up_factor, mission, break_off, regroup, regroup_with_own_dice]
      recovery: [regroup, regroup_with_own_dice]
    setup: check_dice
    players: {plan_a: battle.a, plan_b: battle.b}
    reminders:
      - when: is_beaten(battle)
        text: An army has no tokens left, so the fighting is over.
      - when: battle.phase == spotlight and not is_beaten(battle)
        text: Play any missions now. They end when either army picks its next strategy.
    policy: hold_the_plan
    display:
      - note: "{plural(battle.rounds, 'round')} fought"
      - group: ""
        with:
          - card: battle.a
            with:
              - {pips: Size tokens, value: battle.a_left, of: battle.a_tokens}
              - {dice: Factors, faces: battle.a_factors}
              - {note: Has chosen a strategy, when: battle.a_ready}
      - group: ""
        with:
          - card: battle.b
            with:
              - {pips: Size tokens, value: battle.b_left, of: battle.b_tokens}
              - {dice: Factors, faces: battle.b_factors}
              - {note: Has chosen a strategy, when: battle.b_ready}
      - line: "{battle.b}"
        when: not (battle.phase == recovery or is_beaten(battle) or battle.finished)
        from: battle.a
        to: battle.b
      - line: "{battle.a}"
        when: not (battle.phase == recovery or is_beaten(battle) or battle.finished)
        from: battle.b
        to: battle.a
    ends: battle.finished
    outputs:
      winner: victor(battle)
      rounds: battle.rounds
      a_loses: {is: battle.a_tokens - a_stood(battle), label: "{battle.a}: tokens lost"}
      b_loses: {is: battle.b_tokens - b_stood(battle), label: "{battle.b}: tokens lost"}

procedures:
  check_dice:
    helper: true
    inputs:
      battle: war
    requires:
      - that: battle.target <= battle.sides
        else: The target is more than the die can roll.

  plan_a:
    name: First army's strategy
    in_play: "Strategy for {battle.a}"
    about: Put some Strength on offense, in secret. The rest is defense.
    inputs:
      battle: war
      offense: {type: int, min: 0, max: a_strength(battle), show: sealed}
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
      - that: not battle.a_ready
        else: "{battle.a} {verb(battle.a, 'has')} already chosen."
    set:
      battle.a_plan: offense
      battle.a_ready: true
      battle.phase: if battle.b_ready then chaos else strategy
    says: "{battle.a}: {a_strength(battle)} Strength is split, in secret."
    chances:
      - of: It takes a token from a foe that only defends
        that: >-
          reckoning(roll_successes(6, battle.sides, battle.target), offense, b_strength(battle)) > 0
      - of: It loses one to a foe that only attacks
        that: >-
          reckoning(roll_successes(6, battle.sides, battle.target), b_strength(battle),
          a_strength(battle) - offense) > 0

  plan_b:
    name: Second army's strategy
    in_play: "Strategy for {battle.b}"
    about: Put some Strength on offense, in secret. The rest is defense.
    inputs:
      battle: war
      offense: {type: int, min: 0, max: b_strength(battle), show: sealed}
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
      - that: not battle.b_ready
        else: "{battle.b} {verb(battle.b, 'has')} already chosen."
    set:
      battle.b_plan: offense
      battle.b_ready: true
      battle.phase: if battle.a_ready then chaos else strategy
    says: "{battle.b}: {b_strength(battle)} Strength is split, in secret."
    chances:
      - of: It takes a token from a foe that only defends
        that: >-
          reckoning(roll_successes(6, battle.sides, battle.target), offense, a_strength(battle)) > 0
      - of: It loses one to a foe that only attacks
        that: >-
          reckoning(roll_successes(6, battle.sides, battle.target), a_strength(battle),
          b_strength(battle) - offense) > 0

  fight:
    name: Reveal and roll
    inputs:
      battle: war
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
    steps:
      a_successes:
        is: roll_successes(6, battle.sides, battle.target)
        label: First army's successes
        in_play: "Successes for {battle.a}"
      b_successes:
        is: roll_successes(6, battle.sides, battle.target)
        label: Second army's successes
        in_play: "Successes for {battle.b}"
      losses: {is: "fight_with_own_dice(battle, a_successes, b_successes)", label: Reckoning}

  fight_with_own_dice:
    name: Reveal, and enter successes
    about: For a table that rolls its own game's success dice, six a side.
    inputs:
      battle: war
      a_successes:
        type: successes
        label: First army's successes
        in_play: "Successes for {battle.a}"
      b_successes:
        type: successes
        label: Second army's successes
        in_play: "Successes for {battle.b}"
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
    steps:
      # A factor may have been taken away by hand since the split was sealed.
      a_offense: {is: "min(battle.a_plan, a_strength(battle))", show: public, quiet: true}
      b_offense: {is: "min(battle.b_plan, b_strength(battle))", show: public, quiet: true}
      a_defense: {is: a_strength(battle) - a_offense, quiet: true}
      b_defense: {is: b_strength(battle) - b_offense, quiet: true}
      a_loses:
        is: min(battle.a_left, reckoning(b_successes, b_offense, a_defense))
        label: First army loses
        in_play: "{battle.a} {verb(battle.a, 'loses')}"
      b_loses:
        is: min(battle.b_left, reckoning(a_successes, a_offense, b_defense))
        label: Second army loses
        in_play: "{battle.b} {verb(battle.b, 'loses')}"
      a_left: {is: battle.a_left - a_loses, quiet: true}
      b_left: {is: battle.b_left - b_loses, quiet: true}
    outputs: [a_loses, b_loses]
    set:
      battle.a_left: a_left
      battle.b_left: b_left
      battle.a_ready: false
      battle.b_ready: false
      battle.rounds: battle.rounds + 1
      battle.phase: if a_left == 0 or b_left == 0 then recovery else spotlight
    says:
      - Round {battle.rounds + 1}.
      - >-
        {battle.a} (offense {a_offense}, defense {a_defense}) {verb(battle.a, 'loses')}
        {a_loses}, which leaves {a_left}.
      - >-
        {battle.b} (offense {b_offense}, defense {b_defense}) {verb(battle.b, 'loses')}
        {b_loses}, which leaves {b_left}.
      - when: a_left == 0
        text: "{battle.a} {verb(battle.a, 'is')} defeated."
      - when: b_left == 0
        text: "{battle.b} {verb(battle.b, 'is')} defeated."

  give_up_factor:
    name: A hero leaves their post
    about: A hero who supplies a factor, such as the general, gives it up by going on a mission.
    inputs:
      battle: war
      factor: {from: "join(battle.a_factors, battle.b_factors)"}
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
    set:
      battle.a_factors: held for held in battle.a_factors where held != factor
      battle.b_factors: held for held in battle.b_factors where held != factor
    says: "{factor} is now nobody's."

  mission:
    name: Spotlight mission
    about: Play it with your own game's rules, and end it with an opposed roll over one factor.
    inputs:
      battle: war
      factor: {type: factors, label: Factor at stake}
      result:
        type: mission_results
        label: The opposed roll
        choice_label: >-
          {if result.winner == "none" then result.label
          else "Won for {if result.winner == 'a' then battle.a else battle.b}"}
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
    set:
      - when: result.winner == "a"
        battle.a_factors: held for held in factors where held in battle.a_factors or held == factor
        battle.b_factors: held for held in battle.b_factors where held != factor
      - when: result.winner == "b"
        battle.a_factors: held for held in battle.a_factors where held != factor
        battle.b_factors: held for held in factors where held in battle.b_factors or held == factor
    says:
      - when: result.winner == "none"
        text: The mission is tied, so {factor} stays where it was.
      - when: result.winner != "none"
        text: "{factor} goes to {if result.winner == 'a' then battle.a else battle.b}."

  break_off:
    name: Break off
    about: Both sides stop fighting, and nobody wins.
    inputs:
      battle: war
    requires:
      - that: not is_beaten(battle)
        else: An army has no tokens left, so only recovery remains.
    set:
      battle.phase: recovery
    says: The armies draw apart with no winner.

  regroup:
    name: Roll recovery
    inputs:
      battle: war
    requires:
      - that: battle.phase == recovery or is_beaten(battle)
        else: The armies are still fighting.
    steps:
      a_dice:
        is: recovery_dice(battle.a_tokens - battle.a_left, victor(battle) == "a")
        quiet: true
      b_dice:
        is: recovery_dice(battle.b_tokens - battle.b_left, victor(battle) == "b")
        quiet: true
      a_successes:
        is: roll_successes(a_dice, battle.sides, battle.target)
        label: First army's successes
        in_play: "Successes for {battle.a}"
      b_successes:
        is: roll_successes(b_dice, battle.sides, battle.target)
        label: Second army's successes
        in_play: "Successes for {battle.b}"
      recovered: {is: "regroup_with_own_dice(battle, a_successes, b_successes)", label: Recovery}

  regroup_with_own_dice:
    name: Enter recovery successes
    about: Roll one of your own game's dice for each token lost, or two for the winner.
    inputs:
      battle: war
      a_successes:
        type: int
        min: 0
        max: 200
        label: First army's successes
        in_play: "Successes for {battle.a}"
      b_successes:
        type: int
        min: 0
        max: 200
        label: Second army's successes
        in_play: "Successes for {battle.b}"
    requires:
      - that: battle.phase == recovery or is_beaten(battle)
        else: The armies are still fighting.
    steps:
      a_recovered:
        is: min(a_successes, battle.a_tokens - battle.a_left)
        label: First army recovers
        in_play: "{battle.a} {verb(battle.a, 'recovers')}"
      b_recovered:
        is: min(b_successes, battle.b_tokens - battle.b_left)
        label: Second army recovers
        in_play: "{battle.b} {verb(battle.b, 'recovers')}"
    outputs: [a_recovered, b_recovered]
    set:
      battle.a_recovered: a_recovered
      battle.b_recovered: b_recovered
      battle.a_left: battle.a_left + a_recovered
      battle.b_left: battle.b_left + b_recovered
      battle.has_regrouped: true
      battle.finished: true
    says:
      - >-
        {battle.a} {verb(battle.a, 'recovers')} {a_recovered}, and {verb(battle.a, 'ends')} with
        {battle.a_left + a_recovered}.
      - >-
        {battle.b} {verb(battle.b, 'recovers')} {b_recovered}, and {verb(battle.b, 'ends')} with
        {battle.b_left + b_recovered}.

  hold_the_plan:
    about: One round of a forecast. Both sides keep their splits, with no missions or recovery.
    helper: true
    inputs:
      battle: war
    steps:
      losses: >-
        exchange(battle.a_offense, battle.a_defense, battle.b_offense, battle.b_defense,
        battle.sides, battle.target)
      a_left: max(0, battle.a_left - losses.a_loses)
      b_left: max(0, battle.b_left - losses.b_loses)
    set:
      battle.a_left: a_left
      battle.b_left: b_left
      battle.rounds: battle.rounds + 1
      battle.finished: a_left == 0 or b_left == 0

  a_strength:
    inputs: {battle: war}
    gives: strength(battle.a_factors) + battle.a_unnamed

  b_strength:
    inputs: {battle: war}
    gives: strength(battle.b_factors) + battle.b_unnamed

  is_beaten:
    inputs: {battle: war}
    gives: battle.a_left == 0 or battle.b_left == 0

  a_stood:
    about: Its tokens before any recovery.
    inputs: {battle: war}
    gives: battle.a_left - (if battle.has_regrouped then battle.a_recovered else 0)

  b_stood:
    inputs: {battle: war}
    gives: battle.b_left - (if battle.has_regrouped then battle.b_recovered else 0)

  victor:
    inputs: {battle: war}
    gives: >-
      if b_stood(battle) == 0 and a_stood(battle) > 0 then "a"
      else if a_stood(battle) == 0 and b_stood(battle) > 0 then "b"
      else "none"
