id: plain-words
units:
  band:
    given:
      size: {type: int, min: 1, max: 9, default: 3}
    derived:
      name_is: {choices: [guessed, singular, plural], is: guessed, quiet: true}
charts:
  bribes:
    - {bribe: ale, label: Ale, price: 1}
    - {bribe: gold, label: Gold, price: 2}
battles:
  feud:
    given:
      a: {type: band, default: 'new band(name="Orcs")'}
      b: {type: band, default: 'new band(name="Order of Knights")'}
      purse: {type: int, min: 1, max: 4, default: 3, changes: true, in_play: "Purse of {a}"}
    phases:
      talking: [pay]
    ends: battle.purse <= 0
    outputs:
      winner: '"b"'
procedures:
  pay:
    in_play: "{battle.a} {verb(battle.a, 'pays')}"
    inputs:
      battle: feud
      bribe:
        type: bribes
        in_play: Bribe for {battle.b}
        choice_label: "{bribe}, for {bribe.price}"
    steps:
      left: {is: battle.purse - bribe.price, in_play: "Left of {battle.purse}"}
    set:
      battle.purse: left
  boast:
    inputs: {band: band}
    steps:
      said:
        is: >-
          "{verb(band, 'is')} {verb(band, 'has won')} {verb(band, 'flies')} {verb(band, 'dies')}
          {verb(band, 'marches')} {verb(band, 'goes')} {verb(band, 'loses')}"
        in_play: "{band} {verb(band, 'says')}"
  guess:
    inputs:
      names: {type: list of text, most: 12}
    steps:
      numbers: verb(name, "one", "many") for name in names
examples:
  - run: boast
    with: {band: {name: Orcs}}
    expect: {said: are have won fly die march go lose}
  - run: boast
    with: {band: {name: Orcs, name_is: singular}}
    expect: {said: is has won flies dies marches goes loses}
  - run: boast
    with: {band: {name: Samurai, name_is: plural}}
    expect: {said: are have won fly die march go lose}
  - run: guess
    with:
      names: [The heroes, Ballistae, Men-at-Arms, Orcs (2), Knights of the Rose, Horse and Foot]
    expect: {numbers: [many, many, many, many, many, many]}
  - run: guess
    with:
      names: [Order of Knights, Colossus, The King's Levy, The Baron's, An Omen, Host of Ash and Bone]
    expect: {numbers: [one, one, one, one, one, one]}
  - run: feud
    then:
      - {run: pay, with: {bribe: gold}, expect: {battle.purse: 1}}
