# Between stages: moving dice and fronts, and whether to fight on.
extends: battle-fronts

procedures:
  next_stage:
    name: Fight on
    about: A front with no foe faces another such, or with two against one joins the nearest fight.
    inputs:
      battle: field
    set:
      for: front in all_fronts(battle)
      front.has_order: false
      front.passed_die: false
      front.faces: []
      front.matched_die: 0
      front.killer_exposed: false
    then:
      - run: join_fight(battle, front, closest_foe(battle, front))
        for: front in all_fronts(battle) where is_free(battle, front)
      - run: face_nearest(battle, front)
        for: front in standing(battle.ours) where not is_engaged(battle, front)
        when: length(idle_foes(battle)) > 0
      - open_stage(battle)

  idle_foes:
    inputs: {battle: field}
    gives: foe for foe in standing(battle.theirs) where not is_engaged(battle, foe)

  face_nearest:
    helper: true
    inputs: {battle: field, front: front}
    steps:
      foe: best(one for one in idle_foes(battle) by -abs(one.seat - front.seat))
    set:
      front.fight: foe.fight
    says: "{front} pairs off with {foe}."

  open_stage:
    helper: true
    inputs: {battle: field}
    steps:
      any_fight: length(engaged(battle, battle.ours)) > 0
    set:
      battle.phase: if any_fight then orders else morale
    says: >-
      Stage {battle.stages + 1}:
      {if any_fight then "give your orders" else "nobody has a foe, so only morale is rolled"}.

  reinforce:
    name: Pass a die
    about: Each player can pass one die to a neighbour. Attrition stays where it is.
    inputs:
      battle: field
      front:
        from: >-
          front for front in standing(battle.ours)
          where not front.passed_die and length(neighbours(battle, front)) > 0
      neighbour: {from: "neighbours(battle, front)"}
    requires:
      - that: options.reinforcement
        else: This campaign does not use reinforcement.
    set:
      front.dice: front.dice - 1
      front.passed_die: true
      front.fate: if front.dice == 1 then safe else front.fate
      neighbour.dice: neighbour.dice + 1
    says: "{front} passes a die to {neighbour}."

  merge:
    name: Merge
    about: A front with one die left can become part of a neighbour.
    inputs:
      battle: field
      front:
        from: >-
          front for front in all_fronts(battle)
          where front.dice == 1 and length(neighbours(battle, front)) > 0
      neighbour: {from: "neighbours(battle, front)"}
    requires:
      - that: options.merging
        else: This campaign does not use merging.
    then: absorb(neighbour, front)

  absorb:
    helper: true
    inputs: {host: front, front: front}
    steps:
      dice: host.dice + front.dice
      attrition: max(host.attrition, front.attrition)
    set:
      host.dice: dice
      host.attrition: attrition
      host.killer: host.killer or front.killer
      front.dice: 0
      front.killer: false
      front.fate: safe
    says: "{front} merges with {host}, which now has {dice} dice at attrition {attrition}."

  join_fight:
    name: Join a neighbour's fight
    about: For a front whose foe is gone.
    inputs:
      battle: field
      front: {from: "front for front in all_fronts(battle) where is_free(battle, front)"}
      foe: {from: "nearest(enemies(battle, front), front.seat)"}
    steps:
      already: {is: "foes(battle, foe)", quiet: true}
      # Help has reached a lone front, so the newcomer draws one of the pair away.
      pairs_off: {is: "length(team(battle, foe)) == 2", quiet: true}
      is_third: {is: length(already) == 2, quiet: true}
      fight:
        is: if pairs_off then highest(one.fight for one in all_fronts(battle)) + 1 else foe.fight
        quiet: true
    set:
      when: not is_third
      front.fight: fight
      foe.fight: fight
    says:
      - when: pairs_off or length(already) == 0
        text: "{front} pairs off with {foe}."
      - when: not pairs_off and length(already) == 1
        text: "{front} joins {already} against {foe}."
    then:
      run: absorb(weakest(already), front)
      when: is_third

  is_free:
    inputs: {battle: field, front: front}
    gives: options.two_against_one and front.dice > 0 and not is_engaged(battle, front)

  closest_foe:
    inputs: {battle: field, front: front}
    gives: best(foe for foe in enemies(battle, front) by -abs(foe.seat - front.seat))

  weakest:
    about: The one with the fewest dice, and then the most attrition.
    inputs: {fronts: list of front}
    steps:
      fewest: lowest(front.dice for front in fronts)
    gives: best(front for front in fronts where front.dice == fewest by front.attrition)

  chief_breaks:
    name: The enemy's chief fails a morale save
    about: Roll the save by your own game's rules.
    inputs:
      battle: field
    set:
      battle.enemy_beaten: true
    says: The enemy's chief commander loses heart, and the enemy routs.

  quit_the_field:
    name: The heroes quit the field
    inputs:
      battle: field
    set:
      battle.heroes_beaten: true
    says: The heroes give up the battle.
