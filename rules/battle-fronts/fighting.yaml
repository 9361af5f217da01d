# The battle dice of every front, and the one flashpoint that the heroes can play.
extends: battle-fronts

procedures:
  fight:
    name: Roll the battle dice
    inputs:
      battle: field
    steps:
      # A pair's fight is settled once, from the side of the lone front.
      centres:
        is: >-
          front for front in engaged(battle, all_fronts(battle))
          where length(foes(battle, front)) == 2
          or front.side == heroes and length(team(battle, front)) == 1
        quiet: true
    says: Stage {battle.stages + 1}.
    then:
      - run: settle_fight(battle, front)
        for: front in centres
      - end_fighting(battle)
    chances:
      of: "{front} wins"
      for: front in engaged(battle, battle.ours)
      when: length(team(battle, front)) + length(foes(battle, front)) == 2
      that: score_of(battle, front) > score_of(battle, first(foes(battle, front)))

  settle_fight:
    helper: true
    inputs: {battle: field, lone: front}
    then:
      - run: roll_front(battle, front)
        for: front in join(list(lone), foes(battle, lone))
      - compare(lone, foes(battle, lone))

  roll_front:
    helper: true
    inputs: {battle: field, front: front}
    steps:
      sides: die_size(front.order, order_against(battle, front))
      faces: (front.dice)d(sides)
      bonus: role_bonus(front)
      modifier: bonus - front.attrition
      killer_die: if front.killer then killer_roll() else 0
    set:
      front.faces: faces
      front.modifier: modifier
      front.killer_die: killer_die
    says: >-
      {front} scores {modified(highest(faces), modifier)}
      (d{sides}{if modifier == 0 then "" else " {signed(modifier)}"}: {sorted(faces)}).
    then:
      run: have_event(front)
      when: options.events == "natural-1" and front.side == heroes and sides == 20 and 1 in faces
    dice_for: >-
      {front} at {signed(role_bonus(front) - front.attrition)}, against {foes(battle, front)}

  killer_roll:
    gives: d4
    dice_for: Its killer takes a die that shows less

  role_bonus:
    inputs: {front: front}
    gives: if front.order == front.chosen_order then front.role.bonus else 0

  score_of:
    inputs: {battle: field, front: front}
    gives: >-
      best_die(front.dice, die_size(front.order, order_against(battle, front)),
      role_bonus(front) - front.attrition)

  compare:
    about: A lone front against one foe or two, with all their dice on the table.
    helper: true
    inputs: {lone: front, attackers: list of front}
    steps:
      ranked: front for front in attackers by modified(highest(front.faces), front.modifier)
      guards: highest(lone.faces, 2)
      # If the lone front has a single die, that die faces both.
      duels: >-
        duel(ranked[place], lone, guards[min(place, length(guards))])
        for place in 1 to length(ranked)
      wins: one for one in duels where one.guard > one.attack by one.guard - one.attack
      in_reach: front for front in ranked where lowest(front.faces) < lone.killer_die
      # The lone front harms only one foe, and its killer goes for the same one.
      prey: if length(wins) > 0 then wins[1].attacker else first(in_reach, ranked[1])
    then:
      - run: expose_killer(front, if front == lone then attackers else list(lone))
        for: front in join(list(lone), attackers) where front.killer and front.side == enemy
      - run: wear_down(prey, wins[1].attack_face, wins[1].attack, wins[1].guard)
        when: length(wins) > 0
      - run: wear_down(lone, one.guard_face, one.guard, one.attack)
        for: one in duels where one.attack > one.guard
      - run: mark_flashpoint(lone, one)
        for: one in duels where one.attack == one.guard
      - run: kill(lone, prey)
        when: lone.killer
      - run: kill(front, lone)
        for: front in attackers where front.killer

  duel:
    about: An attacker's best die against one die of the lone front, as rolled and as modified.
    helper: true
    inputs: {front: front, lone: front, face: int}
    steps:
      attacker: front
      attack_face: highest(front.faces)
      attack: modified(attack_face, front.modifier)
      guard_face: face
      guard: modified(face, lone.modifier)

  wear_down:
    helper: true
    inputs: {front: front, face: int, score: int, against: int}
    steps:
      loses_die: doubles(against, score) and face in front.faces
    set:
      front.attrition: front.attrition + 1
    says: >-
      Beaten {against} to {score}, {front} gains 1
      attrition{if loses_die then " and loses a die" else ""}.
    then:
      run: lose_die(front, face)
      when: loses_die

  lose_die:
    about: Takes a battle die off the table. No die can be lost twice.
    helper: true
    inputs: {front: front, face: int}
    set:
      when: face in front.faces
      front.faces: without(front.faces, list(face))
      front.dice: front.dice - 1

  kill:
    helper: true
    inputs: {front: front, prey: front}
    steps:
      victim: highest(face for face in prey.faces where face < front.killer_die)
    says:
      when: victim > 0
      text: The killer of {front} rolls {front.killer_die}, and takes a die from {prey}.
    then: lose_die(prey, victim)

  expose_killer:
    helper: true
    inputs: {front: front, opponents: list of front}
    set:
      front.killer_exposed: any(front.killer_die in foe.faces for foe in opponents)

  mark_flashpoint:
    helper: true
    inputs: {lone: front, tie: duel}
    set:
      - when: lone.side == enemy
        lone.matched_die: max(lone.matched_die, tie.guard_face)
      - when: lone.side == heroes
        tie.attacker.matched_die: tie.attack_face
    says: "{lone} and {tie.attacker} match at {tie.attack}: a flashpoint."

  end_fighting:
    helper: true
    inputs: {battle: field}
    steps:
      killers: exposed_killers(battle)
    set:
      battle.phase: if length(flashpoints(battle)) + length(killers) > 0 then flashpoint else morale
    says:
      when: length(killers) > 0
      text: The heroes can reach the killer of {killers}.

  flashpoints:
    inputs: {battle: field}
    gives: front for front in battle.theirs where front.matched_die > 0

  exposed_killers:
    inputs: {battle: field}
    gives: front for front in standing(battle.theirs) where front.killer_exposed

  choose_flashpoint:
    name: Go to a flashpoint
    about: The heroes intervene once a stage. This finds the place, and what waits there.
    inputs:
      battle: field
      front: {from: flashpoints(battle)}
    steps:
      landmark: roll(landmarks)
      strength:
        is: >-
          if length(battle.enemy.strengths) == 0 then "one of the GM's choice"
          else battle.enemy.strengths[d(length(battle.enemy.strengths))]
        label: Enemy strength
    set:
      battle.spotlight: list(front)
      battle.phase: at_landmark
    says: "{landmark}. {landmark.text} Play the scene with your own game's rules."

  settle_flashpoint:
    name: Settle the flashpoint
    inputs:
      battle: field
      won: {type: bool, label: The heroes won}
    steps:
      scene: {is: first(battle.spotlight), quiet: true}
    set:
      - battle.phase: morale
        battle.spotlight: []
      - for: front in standing(battle.theirs)
        when: won
        front.attrition: front.attrition + 1
    says:
      - when: won
        text: >-
          {scene} loses the matching die, and every enemy {options.front_name} gains 1 attrition.
      - when: not won
        text: The heroes are driven off, and nothing changes.
    then:
      run: lose_die(scene, scene.matched_die)
      when: won

  choose_killer:
    name: Go after a killer
    about: This takes the place of a flashpoint.
    inputs:
      battle: field
      front: {from: exposed_killers(battle)}
    set:
      battle.spotlight: list(front)
      battle.phase: at_killer
    says: The heroes face the killer of {front}. Play the scene with your own game's rules.

  settle_killer:
    name: Settle the fight with the killer
    inputs:
      battle: field
      won: {type: bool, label: The heroes won}
    steps:
      scene: {is: first(battle.spotlight), quiet: true}
    set:
      scene.killer: not won
      battle.phase: morale
      battle.spotlight: []
    says: The killer of {scene} {if won then "falls" else "fights on"}.

  have_event:
    helper: true
    inputs: {front: front}
    steps:
      event: roll(battlefield_events)
    says: "An event for {front.commander}. {event}: {event.text}"
    dice_for: "An event for {front.commander}"
