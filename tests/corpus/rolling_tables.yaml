id: rolling-tables
options:
  coin: {type: text, default: silver}
tables:
  stones:
    roll: d2
    rows:
      - {roll: 1, label: Jet}
      - {roll: 2, label: "{d3} opals", text: "worth {d4 * 10} {options.coin}"}
  purse:
    roll: d4
    modifier: {min: -1, max: 2}
    rows:
      - {roll: 1 or less, label: Lint, text: "{@item lint} } {gold} {{2d6}} {2d6 or so} {"}
      - {roll: 2-4, label: Coins, text: "{2d4} {options.coin}"}
      - {roll: 5, label: Stone, text: "One {roll(stones)}"}
      - {roll: 6, label: Stones, text: "{roll(2, stones, modifier=1)}"}
  road:
    roll: d66
    rows:
      - {roll: 11-26, label: Mud, text: "{d4}in deep"}
      - {roll: 31-66, label: Dust}
  mood:
    roll: 2dF
    rows:
      - {roll: -2 to -1, label: Sour}
      - {roll: 0+, label: Fair}
  tide:
    roll: 2d4!kh1
    rows:
      - {roll: 1-3, label: Ebb}
      - {roll: 5+, label: Flood}
  luck:
    roll: 3d4r1kh2
    rows:
      - {roll: 2-6, label: Bad}
      - {roll: 7-8, label: Good}
procedures:
  pick_pocket:
    inputs:
      skill: {type: int, min: -3, max: 3}
    steps:
      found: roll(purse, modifier=skill)
      haul: found.text
    says: "{found.text}: {haul}"
examples:
  - run: pick_pocket
    with: {skill: 1}
    dice: [2, 3, 4]
    expect: {haul: 7 silver, found.text: 2d4 silver}
    chance: {found.label == "Stone": 1/4}
  - name: Holes follow the options
    run: pick_pocket
    options: {coin: shells}
    with: {skill: 2}
    dice: [3, 2, 3, 4]
    expect: {haul: One 3 opals (worth 40 shells), found.text: One roll on Stones}
  - name: A total past the end gives the last row
    run: pick_pocket
    with: {skill: 3}
    dice: [4, 1, 2, 1, 1, 2, 2]
    expect:
      haul: 1 opals (worth 10 silver), 2 opals (worth 20 silver)
      found.text: 2 rolls on Stones at +1
  - name: Other braces stay as they are
    run: purse
    with: {modifier: -1}
    dice: [1]
    expect: {text: "Lint: {@item lint} } {gold} {{2d6}} {2d6 or so} {"}
  - run: road
    dice: [3, 1]
    expect: {result: Dust}
    chance: {result.label == "Mud": 1/3}
  - run: mood
    chance: {result.label == "Sour": 1/3}
