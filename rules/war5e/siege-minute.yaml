# One minute of a battle with sides: the orders, and all the blows at once.
extends: war5e

charts:
  orders:
    - {order: judge, label: Use its own judgement}
    - {order: charge, label: Charge}
    - {order: shoot, label: Shoot}
    - {order: special, label: Use its strongest special}
    - {order: hold, label: Hold its ground}

types:
  force_in_siege: {from: fighting_forces(battle), label: Army, show: public}

procedures:
  give_orders:
    name: Give orders
    about: The army keeps to them every minute, for as long as it can.
    inputs:
      battle: siege
      force: force_in_siege
      order: {from: orders_for(force), show: public}
      target:
        from: enemies_of(battle, force.side)
        default: first(join(still_fighting(force.target), enemies_of(battle, force.side)))
        show: public
    requires:
      - that: has_enemies(battle)
        else: Only one side has an army on the field.
    set:
      force.order: order
      force.target: each for each in list(target) where order.order not in list("judge", "hold")
      force.target_wall: list()
    says: "{force}: {order}{if order.order in list('judge', 'hold') then '' else ', at {target}'}."
    chances:
      of: "{force} {verb(force.army, 'hits')} {target}"
      when: order.order in list("charge", "shoot")
      that: >-
        attack_roll(if order.order == "shoot" then force.army.ranged_bonus
        else force.army.attack_bonus, target.army.ac).hits

  attack_wall:
    name: Attack a wall
    about: The army keeps at it every minute, until the wall falls.
    inputs:
      battle: siege
      force:
        type: force_in_siege
        from: each for each in fighting_forces(battle) where length(breakable(battle, each)) > 0
      wall: {from: "breakable(battle, force)", show: public}
    set:
      force.order: orders[judge]
      force.target: list()
      force.target_wall: list(wall)
    says: "{force} will attack: {wall}."
    chances:
      of: "{force} {verb(force.army, 'hits')} {wall} {if is_shot then 'with a shot' else 'by hand'}"
      for: is_shot in list(false, true) where harms(force.army, wall, is_shot)
      that: >-
        attack_roll(if is_shot then force.army.ranged_bonus else force.army.attack_bonus,
        wall.ac).hits

  share_blows:
    name: Split an army's damage
    about: When it fights several armies at once. With none named, it splits its damage evenly.
    inputs:
      battle: siege
      force: force_in_siege
      shares:
        type: list of force
        from: enemies_of(battle, force.side)
        default: still_fighting(force.shares)
        most: 10
        label: A share for each of
        about: Name an army twice to give it two shares.
        show: public
    set:
      force.shares: shares
    says: >-
      {force} {verb(force.army, 'splits its', 'split their')} damage
      {if length(shares) == 0 then 'evenly' else 'among {shares}'}.

  fight_minute:
    name: Fight a minute
    about: Every army follows its orders, or else its own judgement.
    inputs: {battle: siege}
    requires:
      - that: length(battle.sides) > 1
        else: A battle needs two sides.
    then:
      - roll_call(battle)
      # A leader may have fallen to damage that was applied outside the battle.
      - lose_leaders(battle)
      - exchange_minute(battle)
    says: Minute {battle.minutes + 1}.

  exchange_minute:
    helper: true
    inputs: {battle: siege}
    requires:
      - that: length(battle.sides) > 1
        else: A battle needs two sides.
    steps:
      plans: {is: plans_in(battle), show: public}
      charges: plan for plan in plans where plan.way == "charge"
      deeds: {is: "deed_of(plan, charges) for plan in plans", show: public}
      blows: blow for deed in deeds for blow in deed.blows
      with_heroes: not battle.heroes_have_fought
      has_recovered: battle.hero_rounds > 0
    set:
      battle.minutes: battle.minutes + 1
      battle.heroes_have_fought: false
      battle.hero_rounds: 0
    then:
      - {run: "bear_blows(deed, blows)", for: deed in deeds, show: public}
      - {run: follow_through(deed), for: deed in deeds where deed.has_cost, show: public}
      - run: heroes_fight(battle, side, deeds)
        for: side in battle.sides where length(side.company) + length(side.chiefs) > 0
        when: with_heroes
        show: public
      - run: advance_side(battle, side, blows)
        for: side in battle.sides where side.reached < length(side.objective)
        show: public
      - run: recover(force.army)
        for: force in fighting_forces(battle) where can_recover(force.army)
        when: not has_recovered
        show: public
      - settle(battle)
      - {run: call_up(battle), when: not battle.is_decided}

  play_minute:
    helper: true
    inputs: {battle: siege}
    then:
      - exchange_minute(battle)
      - run: declare(battle, list(), "")
        when: battle.minutes >= 60 and not battle.is_decided

  still_fighting:
    inputs: {forces: list of force}
    gives: force for force in forces where force.is_here and force.army.hp > 0

  enemies_of:
    about: The largest first.
    inputs: {battle: siege, side: side}
    gives: force for force in fighting_forces(battle) where force.side != side by force.army.hp

  has_enemies:
    inputs: {battle: siege}
    gives: length(distinct(force.side for force in fighting_forces(battle))) > 1

  orders_for:
    about: Those that it can follow, with its present one first.
    inputs: {force: force}
    gives: >-
      row for row in orders
      where (row.order != "charge" or force.army.damage > 0)
      and (row.order != "shoot" or can_shoot(force.army))
      and (row.order != "special" or length(force.army.specials) > 0)
      by count(row == force.order and row.order != "judge") - count(row.order == "judge")

  breakable:
    inputs: {battle: siege, force: force}
    gives: >-
      wall for side in battle.sides where side != force.side for wall in side.walls
      where harms(force.army, wall, false) or harms(force.army, wall, true)

  harms:
    inputs: {army: army, wall: wall, is_shot: bool}
    gives: >-
      wall.hp > 0 and (if is_shot
      then can_shoot(army) and dents(wall, army.ranged_damage, army.ranged_damage_type)
      else dents(wall, army.damage, army.damage_type))

  dents:
    inputs: {wall: wall, damage: int, type: text}
    gives: damage > 0 and damage >= wall.threshold and type != "poison" and type != "psychic"

  plans_in:
    inputs: {battle: siege}
    steps:
      largest_first: force for force in fighting_forces(battle) by force.army.hp
      walled: side for side in battle.sides where any(wall.hp > 0 for wall in side.walls)
      waiting: >-
        side for side in battle.sides where length(side.objective) == 0
        and (side.holds_for > 0 or side in walled and length(walled) == 1)
    gives: >-
      plan_of(force, largest_first, force.side in waiting)
      for force in battle.forces where force in largest_first

  plan_of:
    about: What an army means to do. Each list has one item or none.
    inputs: {force: force, largest_first: list of force, waits: bool}
    steps:
      army: force.army
      is_ordered: length(force.target) > 0 and force.target[1] in largest_first
      order: if is_ordered or force.order.order == "hold" then force.order.order else "judge"
      shoots: >-
        order != "charge" and can_shoot(army)
        and (order == "shoot" or waits or army.ranged_damage > army.damage)
      type: if shoots then army.ranged_damage_type else army.damage_type
      # It passes over those who are immune to it, if it can.
      foes: >-
        if is_ordered then force.target
        else (other for other in largest_first where other.side != force.side
        and type not in other.army.immunities)
      # With none, the army itself stands in.
      foe: first(foes, force)
      specials: >-
        if length(army.specials) == 0 or foe == force or order != "judge" and order != "special"
        then list()
        else (special for special in army.specials
        where is_ready(special) and special.damage_type not in foe.army.immunities
        by special.damage)
      ordered_walls: >-
        if length(force.target_wall) == 0 then force.target_wall
        else (wall for wall in force.target_wall
        where harms(army, wall, true) or harms(army, wall, false))
      stays: order == "hold" or not shoots and (army.damage == 0 or waits and order != "charge")
      walls: >-
        if is_ordered or foe == force or length(foe.walls) == 0 then list()
        else (wall for wall in foe.walls where harms(army, wall, shoots) by 0 - wall.hp)
    gives: >-
      if length(ordered_walls) > 0 then record(force=force, foe=force, walls=ordered_walls,
      specials=specials, way=if harms(army, ordered_walls[1], true)
      and (shoots or not harms(army, ordered_walls[1], false)) then "bombard" else "batter")
      else record(force=force, foe=foe, walls=walls, specials=specials,
      way=if length(specials) > 0 then "special"
      else if stays or foe == force then "hold"
      else if length(walls) > 0 then (if shoots then "bombard" else "batter")
      else if shoots then "shoot" else "charge")

  plan_words:
    inputs: {plan: plan_of}
    gives: >-
      if plan.way == "hold" then "{plan.force} to hold"
      else if plan.way == "charge" then "{plan.force} to charge {plan.foe}"
      else if plan.way == "shoot" then "{plan.force} to shoot at {plan.foe}"
      else if plan.way == "special" then "{plan.force} to use {plan.specials[1]} on {plan.foe}"
      else "{plan.force} to {plan.way} {plan.walls[1]}"

  deed_of:
    about: What an army does, now that it is known who charges whom. It changes nothing yet.
    inputs: {plan: plan_of, charges: list of plan_of}
    steps:
      force: plan.force
      opponents: >-
        distinct(if each.force == force then each.foe else each.force
        for each in charges where each.force == force or each.foe == force)
      way: >-
        if length(opponents) > 0 and plan.way != "special" and force.army.damage > 0 then "charge"
        else plan.way
      blows: >-
        if way == "charge" then melee_blows(force, opponents, melee_roll(force, opponents), charges)
        else if way == "shoot" then list(shot_at(force, plan.foe, charges))
        else if way == "special" then list(blast_at(force, plan.specials[1], plan.foe))
        else list()
    gives: >-
      record(plan=plan, way=way, opponents=opponents, blows=blows,
      has_cost=way != "charge" and way != "hold")

  melee_roll:
    inputs: {force: force, opponents: list of force}
    gives: d20
    dice_for: >-
      {force} in a melee with
      {"{foe}, {attack_needs(force.army.attack_bonus, foe.army.ac)}" for foe in opponents}

  melee_blows:
    inputs: {force: force, opponents: list of force, roll: int, charges: list of plan_of}
    steps:
      named: each for each in force.shares where each in opponents
      shares: if length(named) > 0 then named else opponents
    gives: >-
      melee_blow(force, foe, roll, count(each == foe for each in shares), length(shares), charges)
      for foe in distinct(shares)

  melee_blow:
    inputs: {force: force, foe: force, roll: int, part: int, whole: int, charges: list of plan_of}
    steps:
      army: force.army
      stage: stage_against(roll, army.attack_bonus, foe.army.ac, cover_of(foe, charges))
      damage: >-
        taken(army.war_chart[stage.stage] * force.members // army.members * part // whole,
        effect_on(foe.army, army.damage_type, army.magical_attacks))
    gives: record(source=force, target=foe, damage=damage, type=army.damage_type, is_melee=true)
    says: "{force} against {foe}: attack {roll + army.attack_bonus}, {stage}, {damage} damage."

  shot_at:
    name: Shooting
    inputs: {force: force, foe: force, charges: list of plan_of}
    steps:
      army: force.army
      roll: d20
      stage: stage_against(roll, army.ranged_bonus, foe.army.ac, cover_of(foe, charges))
      damage: >-
        taken(shot_damage(army, force.members, stage),
        effect_on(foe.army, army.ranged_damage_type, army.magical_attacks))
    gives: >-
      record(source=force, target=foe, damage=damage, type=army.ranged_damage_type, is_melee=false)
    says: >-
      {force}, shooting at {foe}: attack {roll + army.ranged_bonus}, {stage}, {damage} damage.
    dice_for: "{force} shooting at {foe}, {attack_needs(force.army.ranged_bonus, foe.army.ac)}"

  shot_damage:
    inputs: {army: army, members: int, stage: war_stages}
    gives: members * army.ranged_damage * stage.quarters // 4

  blast_at:
    inputs: {force: force, special: special, foe: force}
    steps:
      damage: >-
        special_damage(special, min(force.members * foe.army.density.multiplier, foe.members),
        foe.army)
    gives: record(source=force, target=foe, damage=damage, type=special.damage_type, is_melee=false)
    says: "{force}, with {special} on {foe}: {damage} damage."

  cover_of:
    about: How many steps the best ground that an army holds drops the chart.
    inputs: {force: force, charges: list of plan_of}
    gives: >-
      if length(force.walls) == 0 or any(plan.force == force for plan in charges)
      then force.ground.steps
      else max(force.ground.steps,
      highest(wall.ground.steps for wall in force.walls where wall.hp > 0))

  stage_against:
    inputs: {roll: int, bonus: int, ac: int, steps: int}
    gives: war_stages[steps + (if roll >= clamp(ac - bonus, 2, 20) then 1 else 2)]

  bear_blows:
    helper: true
    inputs: {deed: deed_of, blows: list of melee_blow}
    steps:
      force: deed.plan.force
      borne: blow for blow in blows where blow.target == force
    then:
      - {run: "suffer(force, borne, deed.blows)", when: length(borne) > 0, show: public}

  suffer:
    helper: true
    inputs: {force: force, borne: list of melee_blow, dealt: list of melee_blow}
    steps:
      army: force.army
      in_melee: sum(blow.damage for blow in borne where blow.is_melee)
      breaks: >-
        in_melee > sum(blow.damage for blow in dealt where blow.is_melee) and not holds(force)
      killed: {is: "min(army.hp, sum(blow.damage for blow in borne))", show: public}
      fled: {is: "if breaks then min(army.hp - killed, in_melee) else 0", show: public}
      is_destroyed: {is: killed + fled == army.hp, show: public}
    set:
      army.hp: army.hp - killed - fled
      force.fled: force.fled + fled
    then:
      - run: scar(army, blow.damage, blow.type, 0)
        for: blow in borne where army.regeneration > 0
      - {run: 'scar(army, 0, "", fled)', when: fled > 0}
    says:
      - >-
        {force}: {killed + fled} hit points lost{if fled > 0 then ", {fled} of them by running"
        else ""}.
      - {when: is_destroyed, text: That army is destroyed.}

  holds:
    about: A morale test, with any leader.
    inputs: {force: force}
    steps:
      total: >-
        morale_roll(if length(force.leader) > 0 then inspired else force.army.morale)
        + force.army.wisdom_save
    gives: total >= options.morale_dc
    says: >-
      {force}: morale {total}, and {if total >= options.morale_dc then "holding" else "breaking"}.
    dice_for: "Morale of {force}, {morale_needs(force.army)}"

  follow_through:
    about: Spends the ammunition or the special, and lands any blow on a wall.
    helper: true
    inputs: {deed: deed_of}
    steps:
      army: deed.plan.force.army
    set:
      - when: deed.way == "shoot" or deed.way == "bombard"
        army.ammunition: after_volley(army)
    then:
      - {run: "spend(deed.plan.specials[1])", when: deed.way == "special"}
      - run: batter(deed.plan.force, deed.plan.walls[1], deed.way == "bombard")
        when: deed.way == "batter" or deed.way == "bombard"

  batter:
    name: Attack on a wall
    helper: true
    inputs: {force: force, wall: wall, is_shot: bool}
    steps:
      army: force.army
      bonus: if is_shot then army.ranged_bonus else army.attack_bonus
      roll: d20
      stage: stage_against(roll, bonus, wall.ac, 0)
      damage: >-
        if is_shot then shot_damage(army, force.members, stage)
        else army.war_chart[stage.stage] * force.members // army.members
    then: damage_wall(wall, damage)
    says: "{force} against {wall}: attack {roll + bonus}, {damage} damage."
    dice_for: >-
      {force} on {wall},
      {attack_needs(if is_shot then force.army.ranged_bonus else force.army.attack_bonus, wall.ac)}

  damage_wall:
    helper: true
    inputs: {wall: wall, damage: int}
    set:
      wall.hp: max(0, wall.hp - damage)
    says:
      - {when: wall.hp > 0 and damage >= wall.hp, text: "{wall} {verb(wall, 'falls')}."}

  advance_side:
    helper: true
    inputs: {battle: siege, side: side, blows: list of melee_blow}
    steps:
      lead: >-
        sum(if blow.source.side == side then blow.damage
        else if blow.target.side == side then 0 - blow.damage else 0
        for blow in blows where blow.is_melee)
      walls: wall for other in battle.sides where other != side for wall in other.walls
      armed: force.side for force in fighting_forces(battle)
      advances:
        is: >-
          side in armed and (all(other == side for other in armed) or lead > 0
          and (side.reached == 0 or length(walls) == 0 or any(wall.hp == 0 for wall in walls)))
        show: public
    set:
      side.reached: side.reached + count(advances)
    says:
      - when: advances
        text: "Objective taken by {side}: {side.objective[side.reached + 1]}."
