# Secret orders, their reveal, and a sneak's swap.
extends: battle-fronts

procedures:
  give_order:
    name: Give an order
    about: It stays sealed until the reveal. A pair of fronts gives one order.
    inputs:
      battle: field
      front: {from: "awaiting_orders(battle, all_fronts(battle))"}
      order: {from: order_name(row) for row in orders, show: sealed}
    says: "{front} has its order."
    then: seal_order(battle, front, first(row for row in orders where order_name(row) == order))

  reveal:
    name: Reveal the orders
    about: An enemy front that has no order rolls one.
    inputs:
      battle: field
    requires:
      - that: length(awaiting_orders(battle, battle.ours)) == 0
        else: "Still to give an order: {awaiting_orders(battle, battle.ours)}."
    set:
      battle.phase: fighting
    says: The orders for stage {battle.stages + 1}.
    then:
      - run: seal_order(battle, front, random_order(battle.favoured))
        for: front in engaged(battle, battle.theirs) where not front.has_order
      - run: unseal_order(front)
        for: front in engaged(battle, all_fronts(battle))
      - run: announce_orders(battle, front)
        for: front in engaged(battle, battle.ours)
    dice_for: An order for the next enemy front that has none

  swap_orders:
    name: A sneak swaps orders
    about: With a player whose order was beaten, as many times a battle as there are players.
    inputs:
      battle: field
      sneak: {from: "front for front in battle.ours where length(swap_partners(battle, front)) > 0"}
      other: {from: "swap_partners(battle, sneak)", label: Beaten front}
    set:
      - sneak.swaps: sneak.swaps + 1
      - for: front in team(battle, sneak)
        front.order: other.order
      - for: front in team(battle, other)
        front.order: sneak.order
    says: >-
      {sneak.commander} swaps orders with {other.commander}, and has
      {plural(battle.players - sneak.swaps - 1, "swap")} left.
    then:
      - announce_orders(battle, sneak)
      - announce_orders(battle, other)

  awaiting_orders:
    inputs: {battle: field, fronts: list of front}
    gives: front for front in engaged(battle, fronts) where not front.has_order

  random_order:
    inputs: {favoured: habit}
    steps:
      rolled: >-
        if favoured == assault then roll(assault_favoured).order
        else if favoured == defend then roll(defend_favoured).order
        else if favoured == manoeuvre then roll(manoeuvre_favoured).order
        else roll(enemy_orders).order
    gives: orders[rolled]

  seal_order:
    helper: true
    inputs: {battle: field, front: front, order: {type: orders, show: sealed}}
    set:
      for: member in team(battle, front)
      member.secret_order: order
      member.has_order: true

  unseal_order:
    helper: true
    inputs: {front: front}
    steps:
      order: {is: front.secret_order, show: public}
    set:
      front.order: order

  announce_orders:
    helper: true
    inputs: {battle: field, front: front}
    steps:
      theirs: order_against(battle, front)
      verdict: >-
        if beats(front.order, theirs) then "beats"
        else if beats(theirs, front.order) then "is beaten by"
        else "meets"
    says: "{front}: {order_name(front.order)} {verdict} {order_name(theirs)}."

  order_against:
    inputs: {battle: field, front: front}
    gives: first(foes(battle, front)).order

  swap_partners:
    inputs: {battle: field, sneak: front}
    steps:
      can_swap: sneak.role == "sneak" and sneak.swaps < battle.players and is_engaged(battle, sneak)
    gives: >-
      front for front in engaged(battle, battle.ours)
      where can_swap and front.order != sneak.order
      and beats(order_against(battle, front), front.order)
