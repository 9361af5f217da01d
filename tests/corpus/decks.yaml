id: decks
decks:
  runes:
    rows:
      - {label: Ash, copies: 2, power: 1, text: A small gift.}
      - {label: Oak, power: 3}
      - {label: Yew, power: 0}
battles:
  reading:
    state:
      pile: runes
      spent: {type: pool of runes, start: []}
      score: {start: 0, min: 0, max: 99}
    phases:
      casting: [cast, peek, gather]
    ends: battle.score >= 6
    outputs:
      score: battle.score
    policy: cast
procedures:
  fresh:
    steps:
      hand: draw(2, runes)
      power: sum(rune.power for rune in hand) + draw(hand).power
  cast:
    inputs: {battle: reading}
    steps:
      hand: draw(3, battle.pile, reshuffle=battle.spent)
    set:
      battle.spent: join(battle.spent, hand)
      battle.score: battle.score + sum(rune.power for rune in hand)
  peek:
    inputs: {battle: reading}
    steps:
      rune: draw(battle.pile)
  gather:
    inputs: {battle: reading}
    set:
      battle.pile: runes
      battle.spent: []
examples:
  - name: Each die picks among the cards that are left
    run: fresh
    dice: [3, 3, 1]
    expect: {hand: [Oak, Yew], power: 6}
    chance: {"count(rune == Ash for rune in hand) == 2": 1/6, "runes[Oak] in hand": 1/2}
  - run: reading
    then:
      - run: cast
        dice: [1, 1, 2]
        expect: {hand: [Ash, Ash, Yew], battle.pile: [Oak], battle.score: 2}
      - run: peek
        dice: [1]
        expect: {rune: Oak, length(battle.pile): 0}
      - run: peek
        refused: true
      - run: gather
        expect: {length(battle.pile): 4, length(battle.spent): 0}
  - name: The discards become the pile when it runs out
    run: reading
    then:
      - run: cast
        dice: [1, 1, 2]
      - run: cast
        dice: [1, 3, 1]
        expect: {hand: [Oak, Yew, Ash], battle.pile: [Ash], battle.spent: [Oak, Yew, Ash]}
