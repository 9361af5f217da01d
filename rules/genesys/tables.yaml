extends: genesys

tables:
  conditions:
    name: Battle conditions
    about: What the acting force meets in this phase, with the dice that it might add.
    made_up: true
    roll: d12
    rows:
      - {roll: 1, label: Driving rain, text: Bowstrings slacken. One setback die.}
      - {roll: 2, label: Flooded paddies, text: The advance wades. One setback die.}
      - {roll: 3, label: Empty rice carts, text: Nobody has eaten today. One setback die.}
      - {roll: 4, label: A stockade, text: The enemy has dug in. Two setback dice.}
      - {roll: 5, label: False reports, text: The scouts were misled. One setback die.}
      - {roll: 6, label: River mist, text: Neither side can see. One boost and one setback die.}
      - {roll: 7, label: A fair field, text: Nothing favours either side.}
      - {roll: 8, label: Sun at our backs, text: Their archers squint. One boost die.}
      - {roll: 9, label: A captured courier, text: Their orders are known. One boost die.}
      - {roll: 10, label: The ridge, text: We reached it first. Two boost dice.}
      - {roll: 11, label: Fresh supplies, text: Arrows and hot food arrive. One boost die.}
      - {roll: 12, label: A local guide, text: There is a path round the flank. One boost die.}

  stakes:
    name: What a phase is for
    about: Something for one check to settle.
    made_up: true
    roll: d6
    rows:
      - {roll: 1, label: The bridge, text: Whoever holds it chooses the next ground.}
      - {roll: 2, label: The signal tower, text: Its drums can call for help.}
      - {roll: 3, label: The granary, text: The loser marches hungry.}
      - {roll: 4, label: The shrine, text: Both sides have sworn to keep it.}
      - {roll: 5, label: The banner, text: It has fallen between the lines.}
      - {roll: 6, label: The road home, text: Without it there is no retreat.}
