# How a battle is played when nobody is there to choose.
extends: battle-fronts

procedures:
  play_stage:
    about: >-
      One stage of a forecast. Orders are random, nobody passes a die or merges by choice, and the
      heroes rout at the same share as the enemy.
    helper: true
    inputs:
      battle: field
      flashpoint_chance:
        type: int
        min: 0
        max: 100
        default: 50
        label: Per cent of flashpoints that the heroes win
      award: {type: int, min: 0, max: 6, default: 2, label: Dice for each argument not yet made}
      stands: {type: bool, default: false, label: A cornered commander stands once}
    then:
      - run: finish_weigh_in(battle, award)
        when: battle.phase == weigh_in
      - run: next_stage(battle)
        when: battle.phase == regroup
      - run: seal_order(battle, front, random_order(none))
        for: front in engaged(battle, battle.ours) where not front.has_order
      - run: reveal(battle)
        when: battle.phase == orders
      - run: swap_if_better(battle, front)
        for: front in battle.ours where front.role == sneak and battle.phase == fighting
      - run: fight(battle)
        when: battle.phase == fighting
      - run: choose_flashpoint(battle, first(flashpoints(battle)))
        when: battle.phase == flashpoint and length(flashpoints(battle)) > 0
      - run: choose_killer(battle, first(exposed_killers(battle)))
        when: battle.phase == flashpoint
      - run: settle_flashpoint(battle, d100 <= flashpoint_chance)
        when: battle.phase == at_landmark
      - run: settle_killer(battle, d100 <= flashpoint_chance)
        when: battle.phase == at_killer
      - run: roll_morale(battle)
        when: battle.phase == morale
      - run: stand(battle, front)
        for: front in cornered(battle) where stands and length(foes(battle, front)) > 0
      - run: surrender(battle, front)
        for: front in cornered(battle)
      - run: quit_the_field(battle)
        when: is_routed(battle, battle.our_pool, dice_in(battle.ours))

  finish_weigh_in:
    helper: true
    inputs: {battle: field, award: int}
    set:
      battle.awards: join(battle.awards, repeat(our_arguments_left(battle), award))
      battle.enemy_awards: join(battle.enemy_awards, repeat(their_arguments_left(battle), award))
    then:
      - run: argue_arcane(battle, front, min(award, front.role.most_award))
        for: front in arcane_to_argue(battle)
      - deploy(battle)

  swap_if_better:
    about: A sneak swaps only if that leaves neither front beaten.
    helper: true
    inputs: {battle: field, sneak: front}
    steps:
      worthwhile: >-
        other for other in swap_partners(battle, sneak)
        where not beats(order_against(battle, sneak), other.order)
    then:
      run: swap_orders(battle, sneak, first(worthwhile))
      when: length(worthwhile) > 0
