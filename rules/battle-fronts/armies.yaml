# What a GM writes down before a battle: armies, and the heroes who command.
extends: battle-fronts

units:
  army:
    about: One side of a battle. Its dice come from the weigh-in.
    given:
      strengths:
        type: list of text
        default: []
        about: What it argues at the weigh-in, and what the heroes meet at a flashpoint.
      leadership:
        type: leaders
        default: ordinary
        about: As the enemy, a genius has one argument more, and a blunderer one fewer.
      supplies: {type: supply_dice, default: 0}
      favoured: {type: habit, default: none, label: Favoured order, show: gm}
      killers:
        type: int
        min: 0
        max: 20
        default: 0
        about: How many of its fronts have a titan or the like, from the first.
      fearless: {type: bool, default: false, about: It rolls no morale.}
      morale_bonus: {type: die_bonus, about: For an army that is only nearly fearless.}
      description: {type: text, default: "", quiet: true}
      based_on: {type: text, default: "", quiet: true, about: Where its figures come from.}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}

    sheet:
      title: "{army.name}"
      subtitle: Army
      blocks:
        - text: "{army.description}"
          wide: true
          when: army.description != ""
        - wide: true
          stats:
            - label: Leadership
              value: "{army.leadership}"
              note: "{signed(army.leadership.arguments)} to arguments"
            - {label: Supplies, value: "{signed(army.supplies)}", note: dice}
            - {label: Killers, value: "{army.killers}", note: a d4 each}
            - {label: Morale, value: "{nerve_words(army)}"}
            - {label: Routs at, value: "{options.rout_share}%", note: of its dice lost}
        - title: Strengths
          when: length(army.strengths) > 0
          grid:
            rows: place in 1 to length(army.strengths)
            columns:
              Roll: "{place}"
              Strength: "{army.strengths[place]}"
          note: Argue these at the weigh-in. At a flashpoint, put one at a landmark.
        - title: Orders
          show: gm
          grid:
            rows: order in orders
            columns:
              Order: "{capital(order_name(order))}"
              Roll: "{order_faces(army.favoured, order.order)}"
              Beats: "{capital(order_name(orders[order.beats]))}"
          note: >-
            Roll a d{3 + count(army.favoured != none)} in secret for each {options.front_name}.
        - title: Weigh-in
          wide: true
          blanks:
            - {label: Players}
            - {label: Supplies}
            - {label: Awards}
            - {label: Dice in all}
            - {label: Dice lost}
        - title: Dice and attrition
          wide: true
          blanks:
            - {for: seat in 1 to 6, label: "{capital(options.front_name)} {seat}"}
        - wide: true
          when: army.based_on != ""
          stats:
            Source: "{army.based_on}"

    cards:
      stats:
        title: "{army.name}"
        subtitle: "{army.leadership} leadership"
        blocks:
          - stats:
              Supplies: "{signed(army.supplies)}"
              Killers: "{army.killers}"
              Morale: "{nerve_words(army)}"
          - text: >-
              **Favours** {order_name(row) for row in orders where row.order == army.favoured}.
            when: army.favoured != none
            show: gm
          - title: Strengths
            when: length(army.strengths) > 0
            stats:
              - for: place in 1 to length(army.strengths)
                label: "{place}"
                value: "{army.strengths[place]}"

  commander:
    about: A player's hero, at the head of one front.
    given:
      role: {type: roles, default: none}
      chosen_order:
        type: orders
        default: assault
        about: The order on which a fighter has a bonus.
      level: {type: character_level, default: 1}
      hit_dice: {type: character_level, default: level, label: Hit Dice}
      hit_die: {type: hit_die_sides, default: 6}
      hp: {type: hit_points, default: "divide_up(hit_dice * (hit_die + 1), 2)"}
      description: {type: text, default: "", quiet: true}
      based_on: {type: text, default: "", quiet: true, about: Where its figures come from.}
      picture: {type: text, default: "", quiet: true, about: A picture file for its sheet.}

    sheet:
      title: "{commander.name}"
      subtitle: Commander
      blocks:
        - text: "{commander.description}"
          wide: true
          when: commander.description != ""
        - wide: true
          stats:
            Role: "{commander.role}"
            Level: "{commander.level}"
            Hit Dice: "{commander.hit_dice}d{commander.hit_die}"
            Hit points: "{commander.hp}"
        - title: "{commander.role}"
          text: "{role_words(commander.role, order_name(commander.chosen_order))}"
          when: commander.role != none
        - title: Orders
          grid:
            rows: order in orders
            columns:
              - {label: Yours, value: "{capital(order_name(order))}"}
              - for: theirs in orders
                label: against {order_name(theirs)}
                value: d{die_size(order, theirs)}
          note: The dice that you roll. Take off your attrition, and keep the highest.
        - title: Your {options.front_name}
          wide: true
          blanks:
            - {label: Advantage pressed}
            - {label: Dice}
            - {label: Attrition}
            - {label: "Order, face down"}
        - wide: true
          when: commander.based_on != ""
          stats:
            Source: "{commander.based_on}"

    cards:
      stats:
        title: "{commander.name}"
        subtitle: "{commander.role} · level {commander.level}"
        blocks:
          - stats:
              Hit Dice: "{commander.hit_dice}d{commander.hit_die}"
              Hit points: "{commander.hp}"
          - text: "{role_words(commander.role, order_name(commander.chosen_order))}"
          - blanks: [{label: Dice}, {label: Attrition}]
      order:
        for: order in orders
        title: "{commander.name}"
        subtitle: Play this face down
        blocks:
          - stats: {Order: "{capital(order_name(order))}"}
          - grid:
              rows: theirs in orders
              columns:
                Against: "{capital(order_name(theirs))}"
                You roll: d{die_size(order, theirs)}
                They roll: d{die_size(theirs, order)}
          - text: Add {commander.role.bonus} to each of your dice.
            when: commander.role == fighter and order == commander.chosen_order

# Words that sheets and cards share.
procedures:
  nerve_words:
    inputs: {army: army}
    gives: if army.fearless then "Fearless" else signed(army.morale_bonus)

  role_words:
    inputs: {role: roles, order: text}
    gives: >-
      if role == healer
      then "Each morale die that shows 20, or equals your attrition, removes 1 attrition."
      else if role == sneak
      then "After the reveal, swap orders with a beaten player: one swap per player, each battle."
      else if role == arcane
      then "Make one more argument, about something fantastic, for up to {role.most_award} dice."
      else if role == fighter
      then "Add {role.bonus} to your battle dice when you give {order}."
      else "No special rule."

  order_faces:
    about: The rolls that give an order, on the enemy's table.
    inputs: {favoured: habit, wanted: text}
    gives: >-
      if favoured == assault
      then "{row.roll for row in assault_favoured where row.order == wanted}"
      else if favoured == defend
      then "{row.roll for row in defend_favoured where row.order == wanted}"
      else if favoured == manoeuvre
      then "{row.roll for row in manoeuvre_favoured where row.order == wanted}"
      else "{row.roll for row in enemy_orders where row.order == wanted}"
