format: 1
id: pushed-pool
name: Thin Ice
about: Roll a pool of d6 and count the sixes. Push your luck, and the ones will cost you.

procedures:
  attempt:
    about: If it falls short and you push, every die but the ones and sixes is rolled again.
    inputs:
      dice: {type: int, min: 1, max: 12}
      needed: {label: Sixes needed, type: int, min: 1, max: 4, default: 1}
      push: {label: Push if it falls short, type: bool, default: true}
    steps:
      first: {label: First roll, is: (dice)d6}
      pushed: push and count(die == 6 for die in first) < needed
      last:
        label: Final dice
        is: (if pushed and die in 2 to 5 then d6 else die) for die in first
      sixes: count(die == 6 for die in last)
      strain: if pushed then count(die == 1 for die in last) else 0
    outputs: [sixes, strain]
    says:
      - It {if sixes >= needed then "works" else "fails"}.
      - {when: strain > 0, text: "Take {strain} strain."}

examples:
  - name: The 3 and the 4 are rolled again
    run: attempt
    with: {dice: 3}
    dice: [1, 3, 4, 6, 1]
    expect: {sixes: 1, strain: 2}
  - run: attempt
    with: {dice: 1}
    chance: {sixes == 1: 5/18}
