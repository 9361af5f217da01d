# The end of a stage: morale, rout, and the fate of a commander with no front.
extends: battle-fronts

procedures:
  roll_morale:
    name: Roll morale
    about: Any flashpoint that has not been played is passed over.
    inputs:
      battle: field
    set:
      battle.stages: battle.stages + 1
    says: Morale, at the end of stage {battle.stages + 1}.
    then:
      - run: test_morale(front)
        for: front in standing(all_fronts(battle)) where not front.fearless
      - take_stock(battle)
      - after_morale(battle)
    chances:
      of: "{front} loses a die"
      for: front in standing(all_fronts(battle)) where not front.fearless
      when: front.attrition - front.morale_bonus > 1
      that: withdrawing((front.dice)d20, front.attrition, front.morale_bonus) > 0

  test_morale:
    helper: true
    inputs: {front: front}
    steps:
      faces: (front.dice)d20
      withdrawn: withdrawing(faces, front.attrition, front.morale_bonus)
      healed: if front.role == healer then healing(faces, front.attrition) else 0
    set:
      front.dice: front.dice - withdrawn
      front.attrition: front.attrition - healed
    says:
      - >-
        {front} {if withdrawn == 0 then "holds" else "loses {plural(withdrawn, 'die', 'dice')}"}
        (attrition {front.attrition}, rolled {sorted(faces)}).
      - when: healed > 0
        text: "{front.commander} heals {healed} attrition."
    then:
      run: have_event(front)
      when: options.events == "level" and front.side == heroes and front.level in faces
    dice_for: "Morale of {front}: each die needs {max(1, front.attrition - front.morale_bonus)}"

  take_stock:
    helper: true
    inputs: {battle: field}
    steps:
      ours: dice_in(battle.ours)
      theirs: dice_in(battle.theirs)
      routs: is_routed(battle, battle.their_pool, theirs)
    set:
      battle.heroes_beaten: ours == 0
      battle.enemy_beaten: routs
    says:
      - >-
        The heroes have {ours} of {plural(battle.our_pool, "die", "dice")}, and the enemy has
        {theirs} of {battle.their_pool}.
      - when: routs
        text: The enemy routs.
      - when: ours == 0
        text: The heroes' army is gone.

  is_routed:
    inputs: {battle: field, at_start: int, left: int}
    gives: 100 * (at_start - left) >= battle.rout_share * at_start

  after_morale:
    helper: true
    inputs: {battle: field}
    steps:
      stranded: front.commander for front in cornered(battle)
    set:
      battle.phase: if length(stranded) > 0 then last_stand else regroup
    says:
      when: length(stranded) > 0
      text: "Cornered, with no troops left: {stranded}."

  cornered:
    about: The fronts that are gone, whose commanders must flee, stand or surrender.
    inputs: {battle: field}
    gives: >-
      front for front in battle.ours
      where options.last_stand and not battle.enemy_beaten
      and front.dice == 0 and front.fate == leading

  stand:
    name: Make a last stand
    about: The commander takes their Hit Dice as damage. If they live, their foe gains 1 attrition.
    inputs:
      battle: field
      front: {from: "front for front in cornered(battle) where length(foes(battle, front)) > 0"}
      hp: {type: hit_points, default: front.hp, label: Hit points now}
    steps:
      damage: sum((front.hit_dice)d(front.hit_die))
      left: {is: "max(0, hp - damage)", label: Hit points left}
      foe: {is: "first(foes(battle, front))", quiet: true}
    outputs: [left, damage]
    set:
      front.hp: left
      front.fate: if left > 0 then leading else dead
      foe.attrition: foe.attrition + count(left > 0)
    says:
      - when: left > 0
        text: "{front.commander} holds, and {foe} gains 1 attrition."
      - when: left == 0
        text: "{front.commander} falls."
    then: after_morale(battle)
    chances: {of: "{front.commander} lives", that: left > 0}
    dice_for: "{front.commander} lives on a total under {hp}"

  flee:
    name: Flee
    about: Roll a save against paralysis, by your own game's rules.
    inputs:
      battle: field
      front: {from: cornered(battle)}
      saved: {type: bool, label: The save was made}
    set:
      front.fate: if saved then safe else captured
    says:
      - when: saved
        text: "{front.commander} gets away to the nearest friends."
      - when: not saved
        text: "{front.commander} is caught, and is at the enemy's mercy."
    then: after_morale(battle)

  surrender:
    name: Surrender
    inputs:
      battle: field
      front: {from: cornered(battle)}
    set:
      front.fate: captured
    says: "{front.commander} surrenders."
    then: after_morale(battle)
