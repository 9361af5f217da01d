# What the symbols of a check can buy.
extends: genesys

charts:
  spends:
    about: >-
      A choice costs its `advantages` or `threats`, or else its `triumphs` or `despairs`. The
      columns after those are what it does to the next check, and to the two strengths for good.
    columns:
      spend: text
      label: text
      text: text
      advantages: int
      threats: int
      triumphs: int
      despairs: int
      boost: int
      setback: int
      ability_upgrades: int
      ability_downgrades: int
      difficulty_upgrades: int
      difficulty_downgrades: int
      wavering: int
      garbles: bool
      strength: int
      enemy_strength: int
    rows:
      - spend: breather
        label: A breather
        text: Everyone with the force recovers 1 strain.
        advantages: 1
        triumphs: 1
      - spend: discovery
        label: A discovery
        text: The heroes notice something that matters in the enemy's position.
        advantages: 1
        triumphs: 1
      - spend: weak-point
        label: A weak point
        text: Add a boost die to the next check.
        advantages: 2
        triumphs: 1
        boost: 1
      - spend: cover
        label: Useful cover
        text: Downgrade the next check's difficulty.
        advantages: 3
        triumphs: 1
        difficulty_downgrades: 1
      - spend: speech
        label: A speech or a plan
        text: Upgrade the next check's ability.
        advantages: 3
        triumphs: 1
        ability_upgrades: 1
      - spend: waver
        label: An enemy unit wavers
        text: It runs if the next check shows a Triumph.
        triumphs: 1
        wavering: 1
      - spend: heroics
        label: An ally's heroics
        text: The deed brings a real benefit, and renown.
        triumphs: 1
      - spend: reinforcements
        label: Reinforcements
        text: The force's strength rises by 1.
        triumphs: 1
        strength: 1
      - spend: large-reinforcements
        label: Large reinforcements
        text: The force's strength rises by 2.
        triumphs: 2
        strength: 2
      - spend: turning-point
        label: A turning point
        text: The heroes get a chance to turn the whole battle.
        triumphs: 2
      - spend: fatigue
        label: Fatigue
        text: Everyone with the force suffers 1 strain.
        threats: 1
        despairs: 1
      - spend: confusion
        label: Confusion
        text: Add a setback die to the next check.
        threats: 1
        despairs: 1
        setback: 1
      - spend: disruption
        label: A disrupted line
        text: Each member adds a setback die to their next skill check.
        threats: 2
        despairs: 1
      - spend: wound
        label: A hero is hit
        text: One hero, picked or at random, takes 4 wounds.
        threats: 2
        despairs: 1
      - spend: bad-ground
        label: Bad ground
        text: Upgrade the next check's difficulty.
        threats: 3
        despairs: 1
        difficulty_upgrades: 1
      - spend: blow-to-command
        label: A blow to the command
        text: Downgrade the next check's ability.
        threats: 3
        despairs: 1
        ability_downgrades: 1
      - spend: hero-injured
        label: A hero is badly hurt
        text: One hero takes a critical injury.
        despairs: 1
      - spend: ally-injured
        label: An ally is badly hurt
        text: A notable ally takes a critical injury, and the force loses an asset.
        despairs: 1
      - spend: garbled-orders
        label: Garbled orders
        text: No Leadership upgrades on the next check, unless another leader steps in.
        despairs: 1
        garbles: true
      - spend: enemy-reinforcements
        label: Enemy reinforcements
        text: The enemy's strength rises by 1.
        despairs: 1
        enemy_strength: 1
      - spend: betrayal
        label: Betrayal
        text: The force's strength falls by 1, and the enemy's rises by 1.
        despairs: 2
        strength: -1
        enemy_strength: 1
      - spend: large-enemy-reinforcements
        label: Large enemy reinforcements
        text: The enemy's strength rises by 2.
        despairs: 2
        enemy_strength: 2

procedures:
  spend:
    name: Spend symbols
    about: Buys one choice with what the force's last check left.
    inputs:
      force: {type: force, label: Acting force}
      enemy: force
      choice:
        from: affordable(force.advantages, force.threats, force.triumphs, force.despairs)
        choice_label: "{choice} ({full_cost(choice)})"
      prefer_major:
        type: bool
        default: false
        label: Pay with a Triumph or Despair
        about: Otherwise advantages and threats are used, if there are enough.
    requires:
      - that: force != enemy
        else: Pick two different forces.
    steps:
      pays_major:
        is: >-
          not minor_will_do(choice, force.advantages, force.threats)
          or (prefer_major and major_will_do(choice, force.triumphs, force.despairs))
        quiet: true
      strength: {is: "clamp(force.strength + choice.strength, 1, 6)", quiet: true}
      enemy_strength: {is: "clamp(enemy.strength + choice.enemy_strength, 1, 6)", quiet: true}
      paid: if pays_major then major_cost(choice) else minor_cost(choice)
    outputs: [paid, strength, enemy_strength]
    set:
      - when: pays_major
        force.triumphs: force.triumphs - choice.triumphs
        force.despairs: force.despairs - choice.despairs
      - when: not pays_major
        force.advantages: force.advantages - choice.advantages
        force.threats: force.threats - choice.threats
      - force.strength: strength
        enemy.strength: enemy_strength
        force.next_boost: force.next_boost + choice.boost
        force.next_setback: force.next_setback + choice.setback
        force.ability_upgrades: force.ability_upgrades + choice.ability_upgrades
        force.ability_downgrades: force.ability_downgrades + choice.ability_downgrades
        force.difficulty_upgrades: force.difficulty_upgrades + choice.difficulty_upgrades
        force.difficulty_downgrades: force.difficulty_downgrades + choice.difficulty_downgrades
        force.wavering: force.wavering + choice.wavering
        force.garbled: force.garbled or choice.garbles
    says:
      - "{choice}. {choice.text}"
      - when: choice.strength != 0 or choice.enemy_strength != 0
        text: It is now strength {strength} against {enemy_strength}.

  affordable:
    inputs: {advantages: int, threats: int, triumphs: int, despairs: int}
    gives: >-
      choice for choice in spends
      where minor_will_do(choice, advantages, threats) or major_will_do(choice, triumphs, despairs)

  minor_will_do:
    inputs: {choice: spends, advantages: int, threats: int}
    gives: >-
      (choice.advantages > 0 and advantages >= choice.advantages)
      or (choice.threats > 0 and threats >= choice.threats)

  major_will_do:
    inputs: {choice: spends, triumphs: int, despairs: int}
    gives: >-
      (choice.triumphs > 0 and triumphs >= choice.triumphs)
      or (choice.despairs > 0 and despairs >= choice.despairs)

  minor_cost:
    inputs: {choice: spends}
    gives: >-
      if choice.advantages > 0 then plural(choice.advantages, "advantage")
      else plural(choice.threats, "threat")

  major_cost:
    inputs: {choice: spends}
    gives: >-
      if choice.triumphs > 0 then plural(choice.triumphs, "Triumph")
      else plural(choice.despairs, "Despair")

  full_cost:
    inputs: {choice: spends}
    gives: >-
      if choice.advantages + choice.threats == 0 then major_cost(choice)
      else "{minor_cost(choice)} or {major_cost(choice)}"

  short_cost:
    about: The cost in the letters of the dice, such as 2A.
    inputs: {choice: spends}
    gives: >-
      if choice.advantages > 0 then "{choice.advantages}A"
      else if choice.threats > 0 then "{choice.threats}T"
      else major_cost(choice)

  offer:
    inputs: {advantages: int, threats: int, triumphs: int, despairs: int}
    gives: >-
      if advantages + threats + triumphs + despairs == 0 then "There is nothing to spend."
      else "The symbols can buy: {priced(affordable(advantages, threats, triumphs, despairs))}."

  priced:
    inputs: {choices: list of spends}
    gives: >-
      "{choice} ({short_cost(choice)})" for choice in choices
