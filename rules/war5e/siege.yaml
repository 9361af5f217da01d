# A battle with sides: how it is set up, and how it ends.
extends: war5e

types:
  last_minute: {type: int, min: 0, max: 60, default: 0}
  objective_stages:
    type: list of text
    default: []
    most: 10
    label: Objective, stage by stage
    about: For example gate, courtyard, keep. The side wins when it takes the last.

units:
  side:
    helper: true
    about: Armies and heroes who fight together.
    given:
      armies: {type: list of army, default: [], changes: true}
      party: {type: list of party, default: [], most: 4, quiet: true, about: A party's file.}
      heroes:
        type: list of hero
        default: []
        most: 12
        quiet: true
        about: Any who are in no party.
      leaders: {type: list of leader, default: [], quiet: true}
      walls: {type: list of wall, default: [], label: Walls and gates}
      arrivals: {type: list of arrival, default: [], quiet: true, label: Armies that come later}
      ground:
        type: terrains
        default: open
        about: What its armies hold when no wall shelters them.
      objective: objective_stages
      holds_for:
        type: last_minute
        quiet_at_zero: true
        label: Minutes to hold out
        about: The side wins if it lasts this long. With 0 it cannot win in that way.
    state:
      company:
        type: list of hero
        start: distinct(join((hero for each in party for hero in each.heroes), heroes))
        label: Heroes
      chiefs: {type: list of hero, start: [], label: Leaders}
      reached: {start: 0, min: 0, label: Stages taken, quiet_at_zero: true}
      xp: {start: 0, min: 0, label: XP earned, quiet_at_zero: true}

  leader:
    helper: true
    about: One of the side's heroes, by name, or a named creature with figures of its own.
    given:
      leads: {type: text, about: The name of the army.}
      hp: {type: hero_hp, default: 0, about: Leave this out for one of the side's heroes.}
      ac: {type: armour_class, default: 10}
      damage: {type: hero_damage, default: 0}

  wall:
    name: Wall or gate
    helper: true
    given:
      ac: armour_class
      hp: {type: int, min: 0, max: 1000000, changes: true, label: Hit points}
      threshold:
        type: int
        min: 0
        max: 1,000
        default: 0
        label: Damage threshold
        about: A member or a hero who deals less than this does it no harm.
      shelters:
        type: list of text
        default: []
        label: Armies behind it
        about: By name. If none is named, those of the side's first armies that no other wall names.
      ground: {type: terrains, default: fortified, quiet: true, label: Ground that it gives}
    derived:
      max_hp: {is: hp, min: 0, quiet: true, label: Most hit points}

  arrival:
    helper: true
    given:
      army: army
      minute: {type: int, min: 1, max: 60, about: The first minute in which it fights.}

  force:
    name: Army in a battle
    about: What a battle with sides knows of one of its armies.
    helper: true
    given:
      army: {type: army, changes: true}
      side: side
      ground: {type: terrains, default: side.ground, changes: true}
      arrives: {type: int, min: 0, max: 1000, default: 0, changes: true}
    state:
      is_here: arrives == 0
      members: {start: army.members, min: 0, about: The head count that it fights with.}
      began: {start: army.hp, min: 0, about: Its hit points when it joined this battle.}
      fled: {start: 0, min: 0, about: In hit points.}
      walls: {type: list of wall, start: []}
      leader: {type: list of hero, start: []}
      order: {type: orders, start: judge}
      target: {type: list of force, start: []}
      target_wall: {type: list of wall, start: []}
      shares: {type: list of force, start: []}

battles:
  siege:
    name: Battle with sides
    about: A siege or a field battle, fought a minute at a time by any number of armies and heroes.
    given:
      description: {type: text, default: "", quiet: true}
      sides:
        type: list of side
        default: []
        least: 2
        most: 6
        changes: true
        about: Two or more. They can also be added once the battle has started.
    state:
      minutes: {start: 0, min: 0, label: Minutes fought}
      forces: {type: list of force, start: [], quiet: true}
      heroes_have_fought: {start: false, quiet: true}
      hero_rounds: {start: 0, min: 0, quiet_at_zero: true, label: Rounds played in this minute}
      is_decided: {start: false, quiet: true}
      victor: {type: list of side, start: [], quiet: true}
    setup: deploy_sides
    phases:
      fighting:
        - fight_minute
        - give_orders
        - attack_wall
        - share_blows
        - strike_force
        - strike_wall
        - force_attacks_heroes
        - force_uses_special
        - next_hero_round
        - tend_hero
        - take_lead
        - take_ground
        - reinforce
        - withdraw
        - split_force
        - merge_forces
        - add_side
        - report_so_far
        - end_siege
    each_round: next_hero_round
    players:
      give_orders: [force.army, force.leader]
      attack_wall: [force.army, force.leader]
      strike_force: hero
      take_lead: hero
    reminders:
      - when: length(battle.sides) < 2
        text: Add {if length(battle.sides) == 0 then "two sides" else "another side"}.
      - when: length(battle.sides) > 1
        text: "In minute {battle.minutes + 1}: {plan_words(plan) for plan in plans_in(battle)}."
    policy: play_minute
    display:
      - track: Minutes fought
        value: battle.minutes
        of: max(battle.minutes, 10, highest(side.holds_for for side in battle.sides))
      - track: Heroes' rounds in this minute
        value: battle.hero_rounds
        of: 10
        when: battle.hero_rounds > 0
      - group: "{side}"
        for: side in battle.sides
        with:
          - group: ""
            with:
              - card: wall
                for: wall in side.walls
                tap: strike_wall
                with: [{bar: Hit points, value: wall.hp, of: "max(wall.hp, wall.max_hp)", show: roughly}]
          - group: ""
            with:
              - card: force.army
                for: force in battle.forces where force.side == side and force.army in side.armies
                tap: strike_force
                with:
                  - {bar: Hit points, value: force.army.hp, of: force.army.max_hp, show: roughly}
                  - bar: To a morale test
                    value: force.army.breaking_point - force.army.wounds % force.army.breaking_point
                    of: force.army.breaking_point
                    when: force.army.hp > 0
                  - note: "{plural(force.army.ammunition, 'volley')} left"
                    when: force.army.ammunition > 0
                    show: gm
                  - button: Attack the heroes
                    tap: force_attacks_heroes
                    when: >-
                      force.army.hp > 0
                      and any(other != side and length(other.company) > 0 for other in battle.sides)
                  - {note: "Led by {force.leader}", when: length(force.leader) > 0}
          - group: ""
            with:
              - card: hero
                for: hero in side.company
                tap: tend_hero
                with:
                  - {bar: Hit points, value: hero.hp, of: "max(hero.hp, hero.max_hp)"}
                  - {pips: Open fronts, value: hero.open_fronts, of: hero.size.fronts}
          - track: Objective
            value: side.reached
            stages: side.objective
            when: length(side.objective) > 0
          - bar: "{chief}"
            for: chief in side.chiefs
            value: chief.hp
            of: max(chief.hp, chief.max_hp)
            show: gm
          - track: "{force.army}, due in minute {force.arrives}"
            for: force in battle.forces where force.side == side and force.arrives > 0
            value: battle.minutes
            of: force.arrives - 1
            show: gm
      - line: "{capital(plan.way)}: {plan.foe.army}"
        for: plan in plans_in(battle) where plan.way in list("charge", "shoot", "special")
        when: not battle.is_decided
        from: plan.force.army
        to: plan.foe.army
      - line: "{capital(plan.way)}: {plan.walls[1]}"
        for: plan in plans_in(battle) where plan.way in list("batter", "bombard")
        when: not battle.is_decided
        from: plan.force.army
        to: plan.walls[1]
    ends: battle.is_decided
    outputs:
      winner: first((side.name for side in battle.victor), "none")
      rounds: {is: battle.minutes, label: Minutes}
      hero_falls:
        is: any(hero.hp == 0 for side in battle.sides for hero in side.company)
        label: At least one hero falls
      fallen:
        is: hero for side in battle.sides for hero in heroes_of(side) where hero.hp == 0
        label: Heroes and leaders fallen
      destroyed:
        is: force.army for force in battle.forces where force.army.hp == 0
        label: Armies destroyed

procedures:
  deploy_sides:
    helper: true
    inputs: {battle: siege}
    requires:
      - that: length(distinct(side.name for side in battle.sides)) == length(battle.sides)
        else: Give each side a name of its own.
    then:
      - {run: "deploy(battle, side)", for: side in battle.sides}
      - call_up(battle)

  deploy:
    helper: true
    inputs: {battle: siege, side: side}
    requires:
      - that: side.name != "none"
        else: A side cannot be called none, which means that nobody wins.
      - that: length(side.armies) + length(side.arrivals) + length(side.company) > 0
        else: The side {side} is empty. Give it an army, a party or a hero.
      - that: >-
          not any(hero in other.company for other in battle.sides where other != side
          for hero in side.company)
        else: A hero of the side {side} is on another side too.
    then:
      - {run: "enlist(battle, side, army, side.ground, 0)", for: army in side.armies}
      - run: enlist(battle, side, arrival.army, side.ground, arrival.minute)
        for: arrival in side.arrivals
      - {run: "man_wall(battle, side, wall)", for: wall in side.walls}
      - {run: "appoint(battle, side, leader)", for: leader in side.leaders}

  enlist:
    helper: true
    inputs: {battle: siege, side: side, army: army, ground: terrains, arrives: int}
    requires:
      - that: all(force.army != army for force in battle.forces)
        else: "{army.name} {verb(army, 'is')} in this battle already."
    set:
      battle.forces: >-
        join(battle.forces,
        list(new force(name=army.name, army=army, side=side, ground=ground, arrives=arrives)))
      side.armies: if arrives == 0 then distinct(join(side.armies, list(army))) else side.armies
    then: refresh(army)

  named_force:
    helper: true
    inputs: {battle: siege, side: side, name: text}
    requires:
      - that: any(force.side == side and force.name == name for force in battle.forces)
        else: >-
          The side {side} has no army called {name}. It has
          {force for force in battle.forces where force.side == side}.
    gives: first(force for force in battle.forces where force.side == side and force.name == name)

  man_wall:
    helper: true
    inputs: {battle: siege, side: side, wall: wall}
    steps:
      named: name for each in side.walls for name in each.shelters
      behind: >-
        if length(wall.shelters) > 0
        then (named_force(battle, side, name) for name in wall.shelters)
        else (force for force in battle.forces
        where force.side == side and force.is_here and force.name not in named)
    set:
      - for: force in behind
        force.walls: join(force.walls, list(wall))

  appoint:
    helper: true
    inputs: {battle: siege, side: side, leader: leader}
    requires:
      - that: leader.hp > 0 or any(hero.name == leader.name for hero in side.company)
        else: >-
          The side {side} has no hero called {leader}. For a leader who is no hero, give hp, ac and
          damage.
      - that: length(named_force(battle, side, leader.leads).leader) == 0
        else: "{leader.leads} has two leaders."
    steps:
      force: named_force(battle, side, leader.leads)
      # A leader stands in a formed squad, which closes two fronts.
      who: >-
        first((hero for hero in side.company where hero.name == leader.name),
        new hero(name=leader.name, ac=leader.ac, hp=leader.hp, damage=leader.damage, open_fronts=1))
    set:
      force.leader: list(who)
      side.chiefs: if who in side.company then side.chiefs else join(side.chiefs, list(who))

  roll_call:
    about: The GM may have renamed armies, or edited the lists of them. The forces follow.
    helper: true
    inputs: {battle: siege}
    set:
      - for: force in battle.forces
        force.name: force.army.name
        force.is_here: force.side in battle.sides and force.army in force.side.armies
        force.arrives: >-
          if force.side in battle.sides and force.army not in force.side.armies then force.arrives
          else 0
    then:
      - {run: "enlist_the_rest(battle, side)", for: side in battle.sides}

  enlist_the_rest:
    helper: true
    inputs: {battle: siege, side: side}
    then:
      - run: enlist(battle, side, army, side.ground, 0)
        for: army in side.armies
        when: not any(force.army == army and force.side == side for force in battle.forces)

  call_up:
    about: Brings on the armies that are due in the coming minute.
    helper: true
    inputs: {battle: siege}
    then:
      - run: take_field(force)
        for: force in battle.forces where force.arrives > 0 and force.arrives <= battle.minutes + 1

  take_field:
    helper: true
    inputs: {force: force}
    set:
      force.is_here: true
      force.arrives: 0
      force.side.armies: distinct(join(force.side.armies, list(force.army)))
    says: "Now on the field for {force.side}: {force}."

  fighting_forces:
    inputs: {battle: siege}
    gives: force for force in battle.forces where force.is_here and force.army.hp > 0

  settle:
    about: Deals with leaders who have fallen, and ends the battle if it is decided.
    helper: true
    inputs: {battle: siege}
    then:
      - {run: "lose_leaders(battle)", show: public}
      - {run: "judge_battle(battle)", show: public}

  lose_leaders:
    helper: true
    inputs: {battle: siege}
    then:
      - run: lose_leader(force)
        for: force in battle.forces where length(force.leader) > 0 and force.leader[1].hp == 0
        show: public

  lose_leader:
    helper: true
    inputs: {force: force}
    steps:
      lost:
        is: >-
          if not force.is_here or force.army.hp == 0 or morale_test(force.army).held then 0
          else min(force.army.break_damage, force.army.hp)
        show: public
    set:
      force.leader: list()
      force.army.hp: force.army.hp - lost
      force.fled: force.fled + lost
    then: scar(force.army, 0, "", lost)
    says:
      - "{force.leader}, who led {force}, has fallen."
      - {when: lost > 0, text: "A squad runs, which costs {lost}."}

  judge_battle:
    helper: true
    inputs: {battle: siege}
    steps:
      armed: >-
        force.side for force in battle.forces
        where force.army.hp > 0 and (force.is_here or force.arrives > 0)
      left: >-
        side for side in battle.sides
        where side in armed or any(hero.hp > 0 for hero in side.company)
      conquerors: >-
        side for side in left where side.reached > 0 and side.reached == length(side.objective)
      holders: side for side in left where side.holds_for > 0 and battle.minutes >= side.holds_for
    then:
      - run: declare(battle, conquerors, "has taken its objective")
        when: length(conquerors) > 0
        show: public
      - run: declare(battle, left, "is the last on the field")
        when: not battle.is_decided and length(left) < 2 and length(battle.sides) > 1
        show: public
      - run: declare(battle, holders, "has held out")
        when: not battle.is_decided and length(holders) > 0
        show: public

  declare:
    about: Ends the battle. It is a draw unless just one side has a claim.
    helper: true
    inputs: {battle: siege, sides: list of side, why: text}
    set:
      battle.is_decided: true
      battle.victor: side for side in sides where length(sides) == 1
    then: report(battle)
    says: >-
      {if length(sides) == 1 then "Victory for {sides}: that side {why}"
      else "The battle ends with no winner"}.

  end_siege:
    name: End the battle
    about: For a surrender, a truce or a flight.
    inputs:
      battle: siege
      winner: {type: list of side, from: battle.sides, default: [], most: 1, label: Winner}
    then: declare(battle, winner, "holds the field")

  report_so_far:
    name: Report
    about: Each army's dead, fled and standing, and each hero's XP, for the GM alone.
    inputs: {battle: siege}
    then: {run: report(battle), show: gm}

  report:
    helper: true
    inputs: {battle: siege}
    then:
      - {run: tally(force), for: force in battle.forces where force.arrives == 0, show: public}
      - {run: reward(side), for: side in battle.sides where length(side.company) > 0}

  tally:
    about: A wounded member is standing.
    helper: true
    inputs: {force: force}
    steps:
      standing: {is: "divide_up(force.army.hp, force.army.member_hp)", show: public}
      gone: {is: "max(0, divide_up(force.began, force.army.member_hp) - standing)", show: public}
      fled: {is: "min(gone, divide_up(force.fled, force.army.member_hp))", show: public}
      dead: gone - fled
    says: "{force} ({force.side}): {dead} dead, {fled} fled, {standing} standing."

  reward:
    helper: true
    inputs: {side: side}
    steps:
      xp: side.xp // length(side.company)
    says: >-
      {"{hero}{if hero.hp == 0 then ' (fallen)' else ''} earns {xp} XP" for hero in side.company}.
