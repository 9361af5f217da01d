id: arithmetic
procedures:
  divide:
    inputs:
      a: {type: int, min: -9, max: 9}
      b: {choices: [-3, -2, 2, 3]}
    steps:
      quotient: a // b
      remainder: a % b
      up: divide_up(a, b)
      zero: -(a * 0)
      all_three: 100 * quotient + 10 * remainder + up
  order:
    inputs:
      n: {type: int, min: -5, max: 5}
    steps:
      nested: n - (n - 1) - -2
      mixed: 2 + 3 * n // 2 % 4
      bounded: clamp(n, -2, 3) + min(n, 0, 4) * max(n, 1) + abs(n)
examples:
  - run: divide
    with: {a: -7, b: 2}
    expect: {quotient: -4, remainder: 1, up: -3, zero: 0}
  - run: divide
    with: {a: 7, b: -2}
    expect: {quotient: -4, remainder: -1, up: -3}
  - run: order
    with: {n: -3}
    expect: {nested: 3, mixed: 5, bounded: -2}
