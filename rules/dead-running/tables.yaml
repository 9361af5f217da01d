extends: dead-running

tables:
  places:
    name: Places
    about: Somewhere for a player to set a scene.
    made_up: true
    roll: d8
    rows:
      - {roll: 1, label: The night train, text: Six carriages of sleeping minds.}
      - {roll: 2, label: A customs hall, text: Every queue ends at a reader.}
      - {roll: 3, label: The flooded underpass, text: Nobody comes here but to be alone.}
      - {roll: 4, label: A wedding, text: So much feeling that static might pass unnoticed.}
      - {roll: 5, label: A Company safe house, text: The kettle is still warm.}
      - {roll: 6, label: The fish market, text: A thousand people all thinking about prices.}
      - {roll: 7, label: A hospital ward, text: The drugged dream out loud.}
      - {roll: 8, label: The last ferry, text: There is no way off until dawn.}

  situations:
    name: Situations
    about: Trouble to go with the place, and a test that it might call for.
    made_up: true
    roll: d8
    rows:
      - {roll: 1, label: A child points at the Null, text: "Charisma, against a group."}
      - {roll: 2, label: The contact is dead, text: "Devour would work, but takes minutes."}
      - {roll: 3, label: The door code has changed, text: "Intelligence, normal and hurried."}
      - {roll: 4, label: Somebody is listening, text: A skilled opponent reads one of the team.}
      - {roll: 5, label: The shutters come down, text: "Strength, difficult."}
      - {roll: 6, label: A second team has the same orders, text: "Eaves Drop, against a group."}
      - {roll: 7, label: A stranger uses a private name, text: "Trace, on an average mind."}
      - {roll: 8, label: The route has been sold, text: Only the team knew it.}
