format: 1
id: war5e
name: War Combat for Fifth Edition
about: Heroes against hordes, and army against army, without a roll for every soldier.
credit: >-
  Follows “War combat in fifth edition”, a blog post by the designer of Tian Shang and
  Lone Wolf Fists.
starter: horde-of-berserkers
notices:
  - >-
    This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards
    of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document.
    The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License
    available at https://creativecommons.org/licenses/by/4.0/legalcode.

options:
  morale_dc:
    label: Morale DC
    type: int
    min: 1
    max: 30
    default: 10
    ruling: The published rules give no DC for a morale test.
  shift_armour:
    label: Armour bands follow the attack bonus
    type: bool
    default: false
    ruling: >-
      The bands were worked out for +3 to hit. With this on, both bounds move by the bonus less 3.

rulings:
  - >-
    Above three fronts, two attackers stand on each, and a sure hit takes 2, 3 or 6 of them by
    armour.
  - Of a wall, allies and cover, only the best counts.
  - >-
    In every attack roll, a natural 20 hits and a natural 1 misses. A critical adds nothing. A save
    has no natural 1 or 20.
  - Every army has the step with advantage, whatever its traits.
  - Only damage that heroes deal counts toward the breaking point. Squads that run do not.
  - A save halves or cancels damage first, and density multiplies what is left.
  - >-
    All the tests of one blow are rolled, but a blow that takes an army to 0 calls for none. Hit
    points stop at 0.
  - Losses in a clash, and hit points changed by hand, bring no breaking-point tests and no XP.
  - Each stage of the war damage chart rounds down.
  - A clash with equal damage has no winner, no test and no advance.
  - A clash is won on chart damage, before doubling and before hit points stop at 0.

types:
  armour_class: {type: int, min: 1, max: 30, label: Armour class}
  modifier: {type: int, min: -5, max: 20}

charts:
  armour:
    about: Each grade drops the threat chart a step. A sure hit takes this many `attackers`.
    rows:
      - {ac: 15 or less, label: Light, grade: 0, attackers: 2}
      - {ac: 16-18, label: Moderate, grade: 1, attackers: 3}
      - {ac: 19+, label: Heavy, grade: 2, attackers: 6}

  sizes:
    - {size: medium, label: Medium or smaller, fronts: 3}
    - {size: large, label: Large, fronts: 4}
    - {size: huge, label: Huge, fronts: 6}
    - {size: gargantuan, label: Gargantuan, fronts: 8}

  shelters:
    - {closes: 1, label: "An ally at the back, a wall, half cover"}
    - {closes: 2, label: "A triangle of three, a formed squad, a corner, three-quarters cover"}

  covers:
    - {cover: none, label: No cover, open_fronts: 3}
    - {cover: half, label: Half cover, open_fronts: 2}
    - {cover: three-quarters, label: Three-quarters cover, open_fronts: 1}
    - {cover: full, label: Full cover, open_fronts: 0}

  densities:
    - {density: none, label: Not an area, multiplier: 1, example: a sword or an arrow}
    - {density: loose, label: Loose, multiplier: 2, example: most hordes}
    - {density: close, label: Close, multiplier: 5, example: cavalry}
    - {density: packed, label: Packed, multiplier: 10, example: a shield wall}

  terrains:
    - {terrain: open, label: Open, steps: 0, example: fields and roads}
    - {terrain: soft, label: Soft, steps: 1, example: "trees, scrub"}
    - {terrain: hard, label: Hard, steps: 2, example: "rocks, caves, houses"}
    - {terrain: fortified, label: Fortified, steps: 3, example: ramparts}

  war_stages:
    - {stage: 1, label: Carnage, quarters: 4}
    - {stage: 2, label: Heavy losses, quarters: 3}
    - {stage: 3, label: Hard fighting, quarters: 2}
    - {stage: 4, label: Skirmish, quarters: 1}
    - {stage: 5, label: Repelled, quarters: 0}

  mob:
    name: Mob table
    about: By the d20 roll needed, how many attackers make one sure hit.
    rows:
      - {needs: 1-5, attackers: 1}
      - {needs: 6-12, attackers: 2}
      - {needs: 13-14, attackers: 3}
      - {needs: 15-16, attackers: 4}
      - {needs: 17-18, attackers: 5}
      - {needs: 19, attackers: 10}
      - {needs: 20, attackers: 20}
