id: records
procedures:
  duel:
    steps:
      # Arguments are worked out as they are written, not as the inputs are listed.
      margin: difference(second=d6, first=d4)
      result: if margin > 0 then record(side="left", by_how_much=margin) else record(side="right", by_how_much=-margin)
      side: result.side
      lead: result.by_how_much
  difference:
    inputs: {first: int, second: int}
    gives: first - second
examples:
  - run: duel
    dice: [6, 1]
    expect: {side: right, lead: 5}
