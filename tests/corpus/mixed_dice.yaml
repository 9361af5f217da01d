id: mixed-dice
dice:
  skill:
    columns: {hits: int, crit: bool}
    rows:
      - {label: blank}
      - {label: hit, hits: 1}
      - {label: crit, hits: 2, crit: true}
  risk:
    columns: {banes: int}
    rows:
      - {label: blank, weight: 2}
      - {label: bane, banes: 1}
  fate:
    rows: [{label: -1}, {label: 0}, {label: +1}]
  crowd:
    rows: [{label: 1}, {label: many}]
types:
  good_face: {from: face for face in skill where face.hits > 0}
procedures:
  attempt:
    inputs:
      skills: {type: int, min: 0, max: 2}
      risks: {type: int, min: 0, max: 2}
    steps:
      faces: join(roll(skills, skill), roll(risks, risk))
      blanks: count(face.label == blank for face in faces)
      is_crit: any(face.crit for face in faces)
      net: sum(face.hits - face.banes for face in faces)
  omen:
    inputs:
      banked: {type: list of good_face, most: 2, default: []}
    steps:
      face: roll(fate)
      seen: '"{face} of {roll(crowd)}"'
      pair: [d4, face.label]
      worth: sum(pair) + sum(it.hits for it in banked)
examples:
  - run: attempt
    with: {skills: 2, risks: 2}
    dice: [3, 1, 3, 2]
    expect: {net: 1, blanks: 2, is_crit: true}
  - run: attempt
    with: {skills: 1, risks: 1}
    chance: {net < 0: 1/9, is_crit: 1/3}
  - run: omen
    with: {banked: [2, 3]}
    dice: [2, 2, 4]
    expect: {seen: 0 of many, worth: 7}
  - run: omen
    dice: [3, 1, 1]
    expect: {seen: +1 of 1, worth: 2}
