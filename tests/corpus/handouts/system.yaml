id: handouts
name: Every Block
credit: Made up for the tests.
rulings:
  - A keep has {options.towers} towers.
options:
  towers: {type: int, min: 1, max: 8, default: 4}
units:
  keep:
    given:
      walls: {type: int, min: 1, max: 500}
    sheet:
      title: "{keep}"
      subtitle: Walls of {keep.walls}
      text: "**{keep}** has {plural(options.towers, 'tower')}."
      blocks:
        - stats: {Walls: "{keep.walls}", Holds: "{chance(holds(keep.walls))}"}
        - title: Rams
          grid:
            rows: rams in 1 to 3
            columns:
              - {label: Rams, value: "{rams}"}
              - {for: sides in 4 to 5, label: "d{sides}", value: "{average((rams)d(sides))}", note: a turn}
        - track: {total: keep.walls, every: 5}
          wide: true
        - blanks: [{label: "Tower {n}", for: n in 1 to options.towers}]
        - text: Tall.
          when: keep.walls > 100
    cards:
      gate: {title: "Gate of {keep}", text: It opens inward.}
summary:
  title: Sieges
  text: Roll a d20 under the walls.
cards:
  order:
    for: word in list("Hold", "Sally")
    title: "{word}"
procedures:
  holds:
    inputs: {walls: int}
    gives: d20 < walls
examples:
  - run: holds
    with: {walls: 12}
    chance: {holds: 11/20}
