# A little of everything that the engine's forms, cards and panels deal with.
id: camp

units:
  band:
    given:
      size: {type: int, min: 0, max: 99}
    state:
      left: {start: size, min: 0, max: size}
      wounds: {start: 0, quiet_at_zero: true}
      finds: {type: pool of int, start: []}
      plan: {start: 0, show: sealed}
    token: {bar: left, full: size}
  guide:
    helper: true
    given: {wage: {type: int, min: 0, max: 9, default: 1}}
  caravan:
    given: {guide: {type: guide, changes: true}}
    state: {ledger: record(owed=0)}

battles:
  siege:
    given: {attacker: band, guards: {type: list of band, least: 1, changes: true}}
    state: {days: 0, xp: 0, result: '"open"', hostages: {type: list of band, start: []}}
    phases: {waiting: [wait, storm, train, relieve, finish], over: [finish]}
    each_round: storm
    players: {train: [band]}
    ends: battle.result != "open"
    outputs: {winner: battle.result, spoils: '"none"'}
    display:
      - {bar: Walls, value: battle.attacker.left, of: battle.attacker.size, show: roughly}
      - {pips: Days, value: battle.days, show: gm}
      - {button: Wait, tap: wait}
  feast:
    given: {caravan: caravan}
    phases: {eating: [toast]}
    ends: "false"

procedures:
  wait:
    inputs: {battle: siege}
    set: {battle.days: battle.days + 1}
  storm:
    inputs: {battle: siege}
    steps: {harm: 5}
    offers: [{for: band in battle.guards, unit: band, damage: harm}]
  train:
    inputs: {battle: siege, band: {type: band, default: battle.attacker}}
    says: "{band} trains."
  relieve:
    inputs:
      battle: siege
      rescuer: {type: band, from: battle.guards}
      rescued: band
    says: "{rescuer} relieves {rescued}."
  finish:
    inputs: {battle: siege, result: text}
    set: {battle.result: result}
  toast:
    inputs: {battle: feast}
    says: Cheers.

  duel:
    inputs: {a: band, b: band}
    says: "{a} meets {b}."
  spar:
    inputs:
      a: band
      b: band
      c: {type: band, from: "list(a, b)"}
      again: {type: band, default: a}
      seconds: {type: list of band, from: "list(a, b)"}
    says: "{c} wins."
  march:
    inputs: {bands: {type: list of band, least: 1, most: 3}}
    says: "{bands} march."
  trade:
    inputs: {caravan: caravan}
    says: "{caravan} trades."
  count_up:
    inputs:
      first: {type: int, min: 0, max: 9}
      second: {type: int, min: 0, max: 9, default: first}
      tolls: {type: list of int, min: 0, max: 9, default: [1, 2]}
      words: {type: list of text, least: 2, default: 'list("Halt")'}
    says: Counted.
  forage:
    inputs: {band: band, many: {type: int, min: 0, max: 9, default: 2}}
    steps:
      finds: (many)d6
      spare: sum(repeat(2, d4)) + sum(2d8) + d8 + sum(2dF)
      scouting: {is: spy(), show: gm}
    set: {band.finds: finds}
    says: "{band} forages."
  spy:
    steps: {seen: d20}
    gives: seen
    says: A spy goes out.
