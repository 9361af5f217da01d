# A little of everything that the screen can show or ask.
id: raid
name: Raid

tables:
  weather: {roll: d6, rows: [{roll: 1-3, label: Clear}, {roll: 4-6, label: Rain}]}
  loot: {roll: 2d6, rows: [{roll: 2-7, label: Nothing}, {roll: 8-12, label: Gold}]}

decks:
  omens: {rows: [{label: Crow, copies: 2}, {label: Comet}, {label: Wolf}]}

units:
  band:
    given:
      size: {type: int, min: 1, max: 99, about: How many there are.}
      banner: {type: text, default: Plain, quiet: true}
    state:
      nerve: {start: 3, min: 0, max: 3}
      left: {start: size, min: 0, max: size}
      cry: '"Hoy"'
      plan: {start: 1, show: gm}
    token: {bar: left, full: size}
  guide:
    helper: true
    given: {wage: {type: int, min: 0, max: 9, default: 1}}
  caravan:
    given:
      guide: guide
      loads: list of text

battles:
  ambush:
    about: Bands fall on each other.
    given:
      raiders: {type: list of band, least: 1, about: They strike first.}
      guards: list of band
    state: {round: 1}
    phases: {fighting: [hit, volley, wait, charge]}
    reminders: [{when: battle.round == 2, text: The sun sets.}]
    ends: all(band.left == 0 for band in battle.guards)
    outputs: {winner: '"raiders"'}
    display:
      - {button: Pass, tap: wait}
      - group: Bands
        with:
          - card: band
            for: band in join(battle.raiders, battle.guards)
            tap: hit
            with:
              - {pips: Nerve, value: band.nerve, of: 3}
              - {bar: Strength, value: band.left, of: band.size, show: roughly}
  parley:
    given: {envoys: list of band}
    phases: {talking: [talk]}
    ends: "false"

procedures:
  hit:
    about: One band harms another.
    inputs:
      battle: ambush
      weapon: {choices: [nothing, axe, bow]}
      foe:
        type: band
        from: >-
          band for band in join(battle.raiders, battle.guards)
          where weapon == bow or (weapon == axe and band in battle.guards)
      harm: {type: int, min: 0, max: 99}
    chances: [{of: Wiped out, that: harm + d4 > foe.left}]
    set: {foe.left: "max(0, foe.left - harm)"}
    says: "{foe} is hit. It loses {harm}. It reels. {foe} holds on."
  volley:
    inputs: {battle: ambush}
    steps: {arrows: 9}
    offers: [{for: band in battle.guards, unit: band, damage: arrows}]
  wait:
    inputs: {battle: ambush}
    chances: [{of: Dawn, when: battle.round < 3, that: d4 <= battle.round}]
    set: {battle.round: battle.round + 1}
  charge:
    inputs: {battle: ambush, pace: {type: int, min: 1, max: 4, default: 1}}
    chances: [{of: In time, that: d4 <= pace}]
    steps: {run: d6, blow: if run > 3 then d8 else 0, luck: if blow > 4 then d4 else 0}
  talk:
    inputs: {battle: parley}
    says: They talk.

  enlist:
    inputs:
      by_night: {type: bool, default: false}
      toll: {type: int, min: -1, max: 9}
      words: list of text
      caravan: caravan
    says: "Toll {toll}, by night: {by_night}."
  follow:
    inputs: {a: {type: int, min: 0, max: 6}, b: {type: int, min: 0, max: 6}}
    steps: {one: d6, two: d6, last: if one == a and two == b then 0 else d8}
  flurry:
    inputs: {blows: {type: int, min: 1, max: 20}}
    steps: {total: "sum(repeat(blows, d6))"}
  pool:
    inputs: {dice: {type: int, min: 1, max: 9}, sides: {type: int, min: 1, max: 100}}
    steps: {faces: (dice)d(sides)}
  fate:
    steps: {faces: 3dF}
  portent:
    steps: {card: draw(omens)}
  plot:
    steps: {open: d6, hidden: {is: d20, show: sealed}, after: d8}
  test_nerve:
    helper: true
    inputs: {band: band}
    steps: {die: d6}
  rally:
    inputs: {band: band}
    steps: {own: d4, test: {is: test_nerve(band), quiet: true}}
