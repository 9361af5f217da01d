extends: battle-fronts

tables:
  enemy_orders:
    name: Enemy orders
    about: For an enemy with no favourite.
    rows:
      - {label: "{capital(options.assault_name)}", order: assault}
      - {label: "{capital(options.defend_name)}", order: defend}
      - {label: "{capital(options.manoeuvre_name)}", order: manoeuvre}

  assault_favoured:
    name: Enemy orders, orcs and their like
    about: For an enemy that favours the first order.
    rows:
      - {label: "{capital(options.assault_name)}", order: assault, weight: 2}
      - {label: "{capital(options.defend_name)}", order: defend}
      - {label: "{capital(options.manoeuvre_name)}", order: manoeuvre}

  defend_favoured:
    name: Enemy orders, dwarves and their like
    about: For an enemy that favours the second order.
    rows:
      - {label: "{capital(options.assault_name)}", order: assault}
      - {label: "{capital(options.defend_name)}", order: defend, weight: 2}
      - {label: "{capital(options.manoeuvre_name)}", order: manoeuvre}

  manoeuvre_favoured:
    name: Enemy orders, elves and their like
    about: For an enemy that favours the third order.
    rows:
      - {label: "{capital(options.assault_name)}", order: assault}
      - {label: "{capital(options.defend_name)}", order: defend}
      - {label: "{capital(options.manoeuvre_name)}", order: manoeuvre, weight: 2}

  landmarks:
    name: Landmarks
    about: Where a flashpoint is fought. Put one of the enemy's strengths there.
    made_up: true
    rows:
      - {label: A burning mill, text: "The sails still turn, and drop embers."}
      - {label: A narrow bridge, text: Two can stand abreast on it.}
      - {label: A ring of stones, text: Each one hides a fighter.}
      - {label: A ruined watchtower, text: Half of its stair is missing.}
      - {label: A muddy ford, text: The water is waist deep and rising.}
      - {label: A walled orchard, text: It has one gate and many beehives.}
      - {label: A sunken road, text: Whoever holds the banks holds the road.}
      - {label: A wayside shrine, text: Pilgrims are sheltering inside.}
      - {label: A ring of wagons, text: One is loaded with lamp oil.}
      - {label: An old barrow, text: The fighting has broken its door.}
      - {label: A quarry's edge, text: A crane leans over the drop.}
      - {label: A gallows hill, text: Both armies can see what happens here.}

  battlefield_events:
    name: Battlefield events
    about: What befalls a commander. Play it out with your own game's rules.
    made_up: true
    rows:
      - {label: A stray arrow, text: "Save, or take the damage of one arrow."}
      - {label: Thrown down, text: "Save, or lie pinned until someone helps."}
      - {label: A challenge, text: An enemy champion calls you out by name.}
      - {label: Cut off, text: Three foes stand between you and your troops.}
      - {label: A broken weapon, text: Go on with whatever is lying about.}
      - {label: The banner falls, text: "Go in after it, or be blamed for its loss."}
      - {label: A friend in trouble, text: A follower will die unless you turn back.}
      - {label: A knife behind you, text: One of your own was paid to strike.}
      - {label: Lost in the smoke, text: You come out beside the enemy's baggage.}
      - {label: A plea for quarter, text: A wounded officer offers a secret for their life.}
      - {label: A fallen courier, text: The satchel holds the enemy's plans for after the battle.}
      - {label: Rich pickings, text: "A pay chest lies split open, and your troops have seen it."}
