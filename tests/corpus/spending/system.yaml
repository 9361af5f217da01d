# Symbol dice, and spending what they leave on effects that carry into the next roll.
id: spending

dice:
  boost:
    columns: {success: int, advantage: int}
    rows:
      - {label: blank, weight: 2}
      - {label: S, success: 1}
      - {label: SA, success: 1, advantage: 1}
      - {label: AA, advantage: 2}
      - {label: A, advantage: 1}

charts:
  spends:
    columns: {spend: text, advantages: int, boost: int, strain: int}
    rows:
      - {spend: rest, advantages: 1, strain: -1}
      - {spend: weak-point, advantages: 2, boost: 1}

battles:
  siege:
    state:
      advantages: 0
      next_boost: 0
      checks: 0
      wins: 0
    phases:
      rolling: [check]
      spending: [spend, move_on]
    ends: battle.checks == 2 and battle.phase == rolling
    outputs:
      winner: if battle.wins > 0 then "us" else "them"

procedures:
  check:
    inputs: {battle: siege}
    steps:
      faces: roll(2 + battle.next_boost, boost)
      success: sum(face.success for face in faces) > 0
    set:
      battle.advantages: sum(face.advantage for face in faces)
      battle.next_boost: 0
      battle.checks: battle.checks + 1
      battle.wins: battle.wins + count(success)
      battle.phase: spending

  spend:
    inputs:
      battle: siege
      choice:
        from: row for row in spends where row.advantages <= battle.advantages
    requires:
      - that: battle.advantages > 0
        else: No advantages are left to spend.
    set:
      battle.advantages: battle.advantages - choice.advantages
      battle.next_boost: battle.next_boost + choice.boost

  move_on:
    inputs: {battle: siege}
    set:
      battle.phase: rolling

examples:
  - name: A weak point adds a die to the next check, and to that one alone
    run: siege
    then:
      - run: check
        dice: [5, 1]
        expect: {success: false, battle.advantages: 2}
      - run: spend
        with: {choice: weak-point}
        expect: {battle.advantages: 0, battle.next_boost: 1}
      - run: move_on
      - run: check
        dice: [1, 2, 3]
        expect: {success: true, battle.next_boost: 0}
      - run: move_on
        expect: {over: true, winner: us}
