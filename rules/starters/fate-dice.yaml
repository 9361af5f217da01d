format: 1
id: fate-dice
name: Even Keel
about: Add four Fate dice to a skill, and see how far you beat the opposition.

charts:
  outcomes:
    - {margin: -1 or less, label: Setback}
    - {margin: 0, label: Success at a cost}
    - {margin: 1-2, label: Success}
    - {margin: 3+, label: Triumph}

types:
  rating: {type: int, min: -2, max: 8, default: 0}

procedures:
  overcome:
    inputs: {skill: rating, difficulty: rating}
    steps:
      margin: 4dF + skill - difficulty
    says: "{outcomes[margin]}."
  contest:
    inputs: {skill: rating, opposing_skill: rating}
    steps:
      margin: (4dF + skill) - (4dF + opposing_skill)
    says: "{outcomes[margin]}."

summary:
  title: Even Keel
  blocks:
    - title: The chance to tie or better
      grid:
        rows: edge in -3 to 3
        columns:
          Skill less difficulty: "{signed(edge)}"
          Chance: "{chance(4dF + edge >= 0)}"

examples:
  - run: overcome
    with: {skill: 3, difficulty: 2}
    dice: [+1, 0, -1, +1]
    expect: {margin: 2}
    chance: {margin >= 1: 50/81}
