extends: tian-shang

summary:
  title: Tian Shang
  subtitle: Roll once a round, and spend the dice that match.
  blocks:
    - title: Effort
      text: |
        Roll your d10s, and group equal facings into **sets**. A set's rank is its number of dice.
        One action can use a single die, and each other needs two or more. Attacks, defences and
        skills all draw on the same sets. An enemy's dice, slots, Prana and damage lie in the open.

        **Focus slots** keep dice to join a later roll, or hold an action going. Bid sets for
        **initiative**, and raise until nobody does.
    - title: Skills
      text: |
        Everyone has {skill_words()}. A **Mastery** adds 1 rank to its skill, free.

        The **Effect Chart** says what a rank can do, and how hard a hazard hits. Power 4 lifts a
        car, and a boulder of that weight crushes at rank 4.
    - title: Siddhis and Prana
      text: |
        Pay a Siddhi's Prana to add its rank, 10 a rank, to a rolled or stored set with a facing in
        its range, or to act with it alone. Maitreya's Palm, for one, takes facings 6 to 8.
        Offensive ones only attack, and Defensive ones only defend.

        Open **chakras** give Prana each round. Opening another costs a set, to which Spirit Mastery
        adds 1 rank.
    - title: Rank caps
      grid:
        rows: tier in tiers
        columns:
          With: "{tier}"
          Highest rank: "{cap_words(tier)}"
    - title: Chance of a set
      grid:
        rows: dice in list(4, 6, 8, 10)
        columns:
          - {label: Effort, value: "{dice}d10"}
          - for: rank in 2 to 4
            label: Rank {rank}+
            value: "{chance(effort(dice).best >= 10 * rank)}"
    - title: Health and Imbalances
      text: |
        Damage fills the health track, and brings **Imbalances**. As your turn starts, take each as
        a penalty or as a limit on what you describe.

        **Gupt Kala** are learned as Siddhis are. They cause **Aggravation**, which is counted apart
        and makes or alters Imbalances, but knocks nobody out.
    - title: Lores, Kharma and Zui
      text: |
        A **Lore** teaches Masteries and techniques, and has a minor Dharma. Following a Dharma
        earns **Kharma**. Going against it earns the Kharma and as much **Zui**, which the GM spends
        on the list of any Lore that you are tied to.

        Your degree sets your pool, slots, health, chakras, Masteries and number of techniques.
        Those numbers, damage, minions and death are in the book.

cards:
  sets:
    title: Sets
    subtitle: 10 × rank + facing
    blocks:
      - text: >-
          One action can use a single die. Each other needs **two or more** alike. A 10 reads as 0.
      - grid:
          rows: tier in tiers
          columns:
            With: "{tier}"
            Highest rank: "{cap_words(tier)}"

  round:
    title: A round
    text: |
      1. Roll Effort, add the dice in focus, and draw Prana.
      2. Bid sets for initiative. They are spent.
      3. On your turn, take each Imbalance as a penalty or a limit. Then act.
      4. Save sets to defend with.
      5. Keep spare dice in focus slots.

  skills:
    title: Skills
    subtitle: A Mastery adds 1 rank
    blocks:
      - grid:
          rows: use in uses where use.is_skill
          columns:
            Skill: "{use}"
            For: "{use.covers}"

  effects:
    for: use in uses where any(row.skill == use.use for row in effects)
    title: "Effect Chart: {use}"
    subtitle: Add other ranks from the book
    blocks:
      - grid:
          rows: row in (line for line in effects where line.skill == use.use by -line.rank)
          columns:
            Rank: "{row.rank}"
            Feat: "{row.feat}"
            Hazard: "{row.hazard}"
      - blanks: [{label: Other ranks}]

  siddhi:
    for: siddhi in siddhis where siddhi != none
    title: "{siddhi}"
    subtitle: "{kind_words(siddhi)}"
    blocks:
      - stats:
          Rank: "{signed(siddhi.rank)}"
          Facings: "{siddhi.low}–{siddhi.high}"
          Prana: "{siddhi.cost}"
      - text: |
          {siddhi.power}

          **Used alone**, it is a set worth {action_value(0, 0, false, siddhi).value}.

          **Rank cap:** {cap_words(tiers[siddhi.tier])}

  lore:
    for: lore in lores
    title: "{lore}"
    subtitle: "{lore.dharma}"
    text: |
      **Triggers:** {lore.triggers}

      **Masteries:** {uses[key] for key in lore.masteries}

      **Techniques:** {siddhis[key] for key in lore.techniques}

      **Places:** {lore.places}

      **Treasures:** {lore.treasures}

      **Members:** {lore.members}

      **Zui:** {lore.consequences}

procedures:
  cap_words:
    inputs: {tier: tiers}
    gives: if tier.cap == 0 then "no cap" else "{tier.cap}"

  skill_words:
    gives: >-
      "{use} ({use.covers})" for use in uses where use.is_skill
