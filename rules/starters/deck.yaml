format: 1
id: deck
name: Turning Tide
about: Draw cards to storm the walls before the days run out.

decks:
  fortunes:
    rows:
      - {label: Ladders, copies: 5, force: 1, text: A few reach the top.}
      - {label: Ram, copies: 3, force: 2, text: The gate groans.}
      - {label: Traitor, force: 4, text: A postern is left open.}
      - {label: Sortie, copies: 3, force: -1, text: The defenders burn your works.}

battles:
  siege:
    given:
      walls: {type: int, min: 1, max: 30, default: 8}
      days: {type: int, min: 1, max: 10, default: 3}
    state:
      day: {start: 0, min: 0, max: days}
      breach: {start: 0, min: 0, max: walls}
      pile: {start: fortunes, quiet: true}
      discards: {type: pool of fortunes, start: []}
    phases:
      storming: [storm]
    ends: battle.breach == battle.walls or battle.day == battle.days
    outputs:
      taken: battle.breach == battle.walls
    policy: storm

procedures:
  storm:
    about: Draw three cards. When the pile runs out, the discards are shuffled to make a new one.
    inputs: {battle: siege}
    steps:
      hand: draw(3, battle.pile, reshuffle=battle.discards)
      force: sum(card.force for card in hand)
    says: "{hand}: a force of {force}."
    set:
      battle.discards: join(battle.discards, hand)
      battle.breach: clamp(battle.breach + force, 0, battle.walls)
      battle.day: battle.day + 1

examples:
  - run: siege
    then:
      - run: storm
        dice: [1, 5, 7]
        expect: {hand: [Ladders, Ram, Traitor], battle.breach: 7, length(battle.pile): 9}
