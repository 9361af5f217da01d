extends: war5e

summary:
  title: War Combat for Fifth Edition
  subtitle: >-
    An army is many copies of one creature. It fights at full strength until it has 0 hit points.
  blocks:
    - title: The army attacks
      text: |
        Each round it attacks every engaged hero once. Start at the top of its threat chart, and
        drop a step for each closed front and each grade of armour. A hero behind the line or in
        full cover is unengaged: no attacks go either way.

        A **volley** works the same way, with cover in place of fronts. It costs 1 ammunition,
        however many heroes it strikes.
    - title: Fronts
      grid:
        rows: size in sizes
        columns:
          Size: "{size}"
          Fronts: "{size.fronts}"
      note: >-
        An ally at the back, a wall or half cover closes one. A triangle of three, a formed squad,
        a corner or three-quarters cover closes two.
    - title: Armour
      grid:
        rows: band in armour
        columns:
          Grade: "{band}"
          AC: "{band.ac}"
          Steps down: "{band.grade}"
      note: >-
        {if options.shift_armour then "These are for +3 to hit. Each army's sheet has its own."
        else ""}
    - title: Cover from a volley
      stats:
        - for: cover in covers
          label: "{cover.cover}"
          value: "{cover.open_fronts} open"
    - title: Heroes strike
      text: |
        Attack the shared AC, and use one member's saves. Multiply an area effect by the density
        where it lands. Rule an odd effect as on many creatures, not on one monster.

        Each multiple of the **breaking point** that the running damage reaches calls for a Wisdom
        save, DC {options.morale_dc}. On a failure a squad runs, and the army loses its break
        damage. All hit points lost to heroes earn XP, and remainders carry over.
    - title: Density
      grid:
        rows: row in densities where row.multiplier > 1
        columns:
          Order: "{row}"
          Such as: "{row.example}"
          Area damage: "× {row.multiplier}"
    - title: Army against army
      text: |
        A clash takes a minute. Each side attacks the other's AC and reads its own war damage
        chart: down a step on a miss, and down for the best ground that the target holds.

        Whoever deals more wins, and advances its objective a stage. The loser tests morale, and
        on a failure its losses double.
    - title: Ground
      grid:
        rows: ground in terrains
        columns:
          Ground: "{ground}"
          Such as: "{ground.example}"
          Steps down: "{ground.steps}"
    - title: Mob table
      wide: true
      stats:
        - {for: row in mob, label: "Needs {row.needs}", value: "{row.attackers}"}
      note: >-
        The threat chart comes from this: by the d20 roll needed (AC less attack bonus), how many
        attackers make one sure hit.

cards:
  fronts:
    title: Fronts and armour
    subtitle: Each drops the threat chart
    blocks:
      - grid:
          rows: row in shelters
          columns:
            Only the best counts: "{row}"
            Closes: "{row.closes}"
      - grid:
          rows: band in armour
          columns:
            Armour: "{band}"
            AC: "{band.ac}"
            Steps: "{band.grade}"
        when: not options.shift_armour
      - text: >-
          A Medium hero has {sizes[medium].fronts} fronts. With none open, no attacks go either way.

  volleys:
    title: Volleys
    subtitle: Cover stands in for fronts
    blocks:
      - grid:
          rows: cover in covers
          columns:
            Cover: "{cover}"
            Open fronts: "{cover.open_fronts}"
      - text: >-
          A volley costs **1 ammunition**, however many heroes it strikes and whatever their cover.
          With none left, the army cannot shoot.

  strikes:
    title: Striking an army
    subtitle: One AC, one pool of hit points
    blocks:
      - text: Apply any save first. Then multiply an area effect by the density where it lands.
      - grid:
          rows: row in densities where row.multiplier > 1
          columns:
            Order: "{row}"
            Such as: "{row.example}"
            Damage: "× {row.multiplier}"
      - text: Every hit point that it loses to heroes counts toward **XP**, with those who run.

  morale:
    title: Morale
    subtitle: A Wisdom save, DC {options.morale_dc}
    text: |
      Test each time that the heroes' running damage reaches a multiple of the **breaking point**.
      One blow can call for several tests.

      On each failure a squad runs, and the army loses its **break damage**. That loss calls for no
      further test.

      An inspired army has advantage, and a shaken one disadvantage.

  clashes:
    title: Clashes
    subtitle: Army against army, every ten rounds
    blocks:
      - text: Both attack. Drop the war damage chart a step on a miss, and for the target's ground.
      - grid:
          rows: ground in terrains where ground.steps > 0
          columns:
            Ground: "{ground}"
            Such as: "{ground.example}"
            Steps: "{ground.steps}"
      - text: >-
          Whoever deals more **advances**. The loser tests morale, and a failure **doubles** its
          losses.
