system: war5e
battle: siege
name: The Siege
description: >-
  Orcs and their allies attack a walled town. They win if they take the keep. The town wins if it
  holds for ten minutes, when the knights arrive.
sides:
  - name: Orcs
    armies:
      - {from: orc-warband, name: Orc Host, members: 300}
      - {from: hobgoblin-phalanx, name: Hobgoblins, members: 120}
      - troll-gang
      - catapults
    leaders:
      - {name: War Chief, leads: Orc Host, ac: 16, hp: 90, damage: 25}
    arrivals:
      - {army: young-red-dragon, minute: 3}
    objective: [outworks, courtyard, keep]

  - name: Town
    armies:
      - {from: town-guard, name: Guards, members: 150}
      - {from: company-of-archers, name: Archers, members: 80}
      - ballistae
      - circle-of-mages
    party: the-lantern-company
    walls:
      - {name: Wall, ac: 17, hp: 600, threshold: 20}
      - {name: Gate, ac: 15, hp: 300, threshold: 15, shelters: [Guards]}
    arrivals:
      - {army: {from: order-of-knights, name: Knights, members: 40}, minute: 10}
    holds_for: 10
