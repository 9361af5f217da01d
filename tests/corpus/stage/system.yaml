# A whole stage of a battle on several fronts, with two against one and a killer.
id: stage

charts:
  orders:
    - {order: assault, beats: manoeuvre}
    - {order: manoeuvre, beats: defend}
    - {order: defend, beats: assault}

units:
  front:
    given:
      dice: {type: int, min: 0, max: 20, changes: true}
      order: {type: orders, changes: true}
      killer: {type: bool, default: false}
    state:
      attrition: {start: 0, min: 0, max: 30}
      foes: {type: list of front, start: []}

battles:
  field:
    given:
      ours: {type: list of front, least: 2, most: 2}
      theirs: front
    setup: pair_off
    phases:
      fighting: [stage]
    ends: battle.theirs.dice == 0 or all(front.dice == 0 for front in battle.ours)
    outputs:
      winner: if battle.theirs.dice == 0 then "ours" else "theirs"

procedures:
  pair_off:
    inputs: {battle: field}
    set:
      - battle.theirs.foes: battle.ours
      - for: front in battle.ours
        front.foes: list(battle.theirs)

  stage:
    inputs: {battle: field}
    then:
      - fight(battle.theirs, foe for foe in battle.theirs.foes where foe.dice > 0)
      - run: morale(front)
        for: front in join(battle.ours, list(battle.theirs))

  battle_roll:
    helper: true
    inputs: {front: front, against: front}
    steps:
      who: front
      natural: (front.dice)d(if against.order.beats == front.order.order then 12 else 20)
      modified: max(1, die - front.attrition) for die in natural
      best: highest(modified)

  fight:
    helper: true
    inputs: {lone: front, pair: list of front}
    steps:
      alone: battle_roll(lone, against=pair[1])
      rolls: battle_roll(front, against=lone) for front in pair
      ranked: roll for roll in rolls by roll.best
      guards: highest(alone.modified, 2)
      duels: >-
        record(roll=ranked[place], guard=guards[min(place, length(guards))])
        for place in 1 to length(ranked)
      beaten: duel for duel in duels where duel.guard > duel.roll.best by duel.guard - duel.roll.best
      harmed: beaten[1] for once in 1 to min(1, length(beaten))
      titan: if lone.killer then d4 else 0
    then:
      - run: suffer(duel.roll, doubled=duel.guard >= 2 * duel.roll.best, titan=titan)
        for: duel in harmed
      - run: lose(lone, doubled=duel.roll.best >= 2 * duel.guard)
        for: duel in duels where duel.roll.best > duel.guard

  suffer:
    helper: true
    inputs: {roll: battle_roll, doubled: bool, titan: int}
    steps:
      spared: if doubled then drop_highest(roll.natural) else roll.natural
      killed: any(d < titan for d in spared)
    set:
      roll.who.dice: roll.who.dice - count(killed)
    then: lose(roll.who, doubled)

  lose:
    helper: true
    inputs: {front: front, doubled: bool}
    set:
      front.attrition: front.attrition + 1
      front.dice: max(0, front.dice - count(doubled))
    says: "{front} is worn down{if doubled then ' and loses a die' else ''}."

  morale:
    helper: true
    inputs: {front: front}
    steps:
      withdrawn: count(die < front.attrition for die in (front.dice)d20)
    set:
      front.dice: front.dice - withdrawn

examples:
  - name: The lone front doubles the weaker attacker, kills a second die, and is beaten by the other
    run: field
    with:
      ours:
        - {name: Left, dice: 3, order: assault}
        - {name: Right, dice: 1, order: assault}
      theirs: {name: Titan, dice: 2, order: assault, killer: true}
    then:
      # Titan 17, 16; Left 8, 2, 5; Right 19; the d4; then a morale die for each die left.
      - run: stage
        dice: [17, 16, 8, 2, 5, 19, 3, 9, 9, 9, 9]
        expect:
          front.dice for front in battle.ours: [1, 1]
          front.attrition for front in battle.ours: [1, 0]
          battle.theirs.dice: 2
          battle.theirs.attrition: 1
          over: false
