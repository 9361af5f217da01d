extends: war5e

tables:
  objectives:
    name: Military objectives
    about: What an army is fighting for. Each clash that it wins takes it one stage further.
    made_up: true
    roll: d10
    rows:
      - {roll: 1, label: Storm the keep, text: "Wall, gate, courtyard."}
      - {roll: 2, label: Force the crossing, text: "Near bank, bridge, far bank."}
      - {roll: 3, label: Take the heights, text: "Foot, slope, crest."}
      - {roll: 4, label: Burn the supplies, text: "Pickets, wagon ring, stores."}
      - {roll: 5, label: Seize the commander, text: "Front rank, bodyguard, banner."}
      - {roll: 6, label: Break out, text: "Siege line, enemy camp, open road."}
      - {roll: 7, label: Free the captives, text: "Palisade, pens, way home."}
      - {roll: 8, label: Wreck the engines, text: "Trench, earthwork, battery."}
      - {roll: 9, label: Stop the rite, text: "Outer ring, steps, altar."}
      - {roll: 10, label: Win the harbour, text: "Beach, quay, flagship."}

  battlefields:
    name: Battlefield ground
    about: The ground that an army holds. Roll once for each side.
    made_up: true
    roll: d20
    rows:
      - {roll: 1-4, label: Pasture, text: Open ground.}
      - {roll: 5-6, label: Trampled barley, text: Open ground.}
      - {roll: 7-8, label: Dry river flats, text: Open ground.}
      - {roll: 9-11, label: Thin woodland, text: Soft ground.}
      - {roll: 12-13, label: Gorse and hedges, text: Soft ground.}
      - {roll: 14, label: Reed beds, text: Soft ground.}
      - {roll: 15-16, label: Boulder field, text: Hard ground.}
      - {roll: 17-18, label: Abandoned village, text: Hard ground.}
      - {roll: 19, label: Ditch and palisade, text: Fortified ground.}
      - {roll: 20, label: Old hill fort, text: Fortified ground.}
