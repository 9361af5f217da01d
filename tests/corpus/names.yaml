# Names that mean something to JavaScript, to a host or to the language's own functions.
id: names
charts:
  prototype:
    - {class: constructor, length: 1}
    - {class: toString, length: 2}
procedures:
  delete:
    inputs:
      this: {type: int, min: 0, max: 3}
      constructor: prototype
    steps:
      await: this + constructor.length
      dice: d4
      game: sum(await, dice)
      function: highest(var * game for var in 1 to 2)
  sum:
    inputs: {arguments: int, null: int}
    gives: arguments * null
examples:
  - run: delete
    with: {this: 1, constructor: toString}
    dice: [4]
    expect: {game: 12, function: 24}
