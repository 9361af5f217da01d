extends: battle-fronts

summary:
  title: Battle Fronts
  subtitle: >-
    One {options.front_name} for each player, best with three or more. The GM says how long a stage
    lasts, from ten minutes to a month.
  blocks:
    - title: Weigh-in
      text: |
        Plan in character first. Each army starts with a die for each player. Each player then
        argues one advantage for 1 to {top_award(5)} dice, or more with over five players. A
        counter-argument can cut that to 0. The enemy argues as often. Share each pool out evenly.
    - title: 1. Orders
      text: |
        Choose in secret, and show together: **{order_name(assault)}** beats
        **{order_name(manoeuvre)}**, which beats **{order_name(defend)}**, which beats
        **{order_name(assault)}**. If beaten, roll d{sides_when(true)}s this stage. Otherwise roll
        d{sides_when(false)}s.
    - title: 2. Battle
      text: |
        Roll your pool, less your attrition on each die, and compare the highest. The lower side
        gains 1 attrition. Beaten by double or more, it also loses that die.

        A match is a **flashpoint**. Play one a stage at most: an enemy strength, at a landmark. If
        the heroes win, the enemy loses that die, and gains 1 attrition everywhere.
    - title: 3. Morale
      text: |
        Roll a d20 for each die left. Each one below your attrition withdraws. Attrition and losses
        carry over. The players can quit or fight on. The enemy routs at {options.rout_share}% of
        its dice lost, or if its chief fails a morale save.
    - title: Optional rules
      wide: true
      text: >-
        A **healer** removes 1 attrition for each morale die at 20 or at the attrition. A **sneak**
        swaps orders with a beaten player. An **arcane** commander argues once more, for up to
        {roles[arcane].most_award} dice. A **fighter** has {signed(roles[fighter].bonus)} on one
        chosen order. An enemy **genius** argues once more and a **blunderer** once less.
        **Supplies** add or take dice. A **siege** gives the defender a free argument. A
        **killer** adds a d4 that takes one lower die. The **fearless** roll no morale. The cards
        give these in full, and the options below.

cards:
  stage:
    title: A stage
    subtitle: Orders, battle, morale
    text: |
      **Orders.** If yours is beaten, roll d{sides_when(true)}s. If not, d{sides_when(false)}s.

      **Battle.** Compare highest dice, less attrition. The lower gains 1 attrition, and if doubled
      loses the die. A match is a flashpoint.

      **Morale.** Roll a d20 for each die. Each one below your attrition withdraws.

  flashpoints:
    title: Flashpoints
    subtitle: When the highest dice match
    text: |
      The players pick one a stage at most. Put an enemy strength at a landmark there, and play the
      scene with your own game's rules.

      If the heroes win, the enemy loses the matching die, and every enemy {options.front_name}
      gains 1 attrition. Otherwise nothing changes.

  odds:
    for: they_are_beaten in list(false, true)
    title: Dice against dice
    subtitle: "{if they_are_beaten then 'When your order beats theirs' else 'When orders match'}"
    blocks:
      - grid:
          rows: yours in 1 to 6
          columns:
            - {label: Yours, value: "{yours}"}
            - for: theirs in 1 to 4
              label: v {theirs}
              value: >-
                {chance(best_die(yours, 20, 0) > best_die(theirs, sides_when(they_are_beaten), 0))}
        note: Your chance of the higher die, with no attrition on either side.

  commanders:
    title: Commanders
    subtitle: One role each, whatever your class
    text: |
      **Healer.** {role_words(healer, "")}

      **Sneak.** {role_words(sneak, "")}

      **Arcane.** {role_words(arcane, "")}

      **Fighter.** {role_words(fighter, "your chosen order")}

  the_enemy:
    title: The enemy
    subtitle: Set before the weigh-in
    text: |
      **Leadership.** A genius argues once more, and a blunderer once less.

      **Supplies.** Add or take dice before the arguments.

      **Siege.** Whoever defends has a free argument about the defences.

      **Habits.** Orcs favour {order_name(assault)}, dwarves {order_name(defend)}, and elves
      {order_name(manoeuvre)}.

  killers:
    title: Killers and the fearless
    subtitle: For one {options.front_name}, or a whole army
    text: |
      A **killer** rolls a d4 too. One opposing die below it is lost, besides any doubled die. If an
      enemy d4 matches a die, the heroes can face the killer in place of a flashpoint. A win only
      removes it.

      The **fearless** roll no morale, or roll with a bonus. Attrition still lowers their battle
      dice.

  two_against_one:
    title: Two against one
    subtitle: "{in_use(options.two_against_one)}"
    text: |
      When your foe is gone, join a neighbour. The pair gives one order and rolls apart. Their best
      dice face the lone side's best two, and it can harm only one of them.

      If help reaches the lone side, pair off again. A third attacker merges with the weaker of the
      pair.

  reinforcement:
    title: Reinforcement and merging
    subtitle: After morale
    text: |
      **Reinforcement.** Each player can pass one die to the next seat. Attrition stays behind.
      *{in_use(options.reinforcement)}.*

      **Merging.** A {options.front_name} with one die left can become part of a neighbour. Keep the
      higher attrition. *{in_use(options.merging)}.*

  last_stand:
    title: Last stand
    subtitle: "{in_use(options.last_stand)}"
    text: |
      When your {options.front_name} is gone, choose.

      **Flee.** Save against paralysis to reach a neighbour. Fail, and you are at the enemy's mercy.

      **Stand.** Roll your Hit Dice as damage to yourself. If you live, your foe gains 1 attrition.
      Then flee, surrender or stand again.

  events:
    title: Battlefield events
    subtitle: "{in_use(options.events != never)}"
    blocks:
      - text: >-
          A commander rolls a d{length(battlefield_events)} on the events table when
          {if options.events == "level" then "one of their morale dice shows their level"
          else "one of their battle d20s shows a natural 1"}.
      - text: Play the event with your own game's rules. It changes no dice and no attrition.

  order:
    for: order in orders
    # For the foes of three players. A commander has a set of their own.
    copies: 3
    title: Orders
    subtitle: Play this face down
    blocks:
      - stats: {Order: "{capital(order_name(order))}"}
      - grid:
          rows: theirs in orders
          columns:
            Against: "{capital(order_name(theirs))}"
            You roll: d{die_size(order, theirs)}
            They roll: d{die_size(theirs, order)}
      - text: Each {options.front_name} needs a set of three.

procedures:
  in_use:
    inputs: {is_on: bool}
    gives: if is_on then "In use in this campaign" else "Not in use in this campaign"
