extends: tian-shang

tables:
  imbalance_ideas:
    name: Imbalance ideas
    about: Each comes with a limit that a player could take in place of its penalty.
    made_up: true
    roll: d10
    rows:
      - {roll: 1, label: Numb arm, text: Describe nothing that needs both hands.}
      - {roll: 2, label: Twisted knee, text: Describe no leap and no kick.}
      - {roll: 3, label: Blood in the eyes, text: Act only on what you hear or touch.}
      - {roll: 4, label: Cracked ribs, text: Never speak above a whisper.}
      - {roll: 5, label: Ringing ears, text: Heed no warning.}
      - {roll: 6, label: Fury, text: Never give ground.}
      - {roll: 7, label: Dread, text: Keep something between you and the foe.}
      - {roll: 8, label: Wounded pride, text: Accept no help.}
      - {roll: 9, label: Doubt, text: Never strike first.}
      - {roll: 10, label: Scattered breath, text: Stand still whenever you use a technique.}

  arenas:
    name: Places to fight
    about: A place, and a skill that it invites.
    made_up: true
    roll: d6
    rows:
      - {roll: 1, label: A sagging overpass, text: Power could bring it down.}
      - {roll: 2, label: Bamboo scaffolding, text: Finesse keeps your feet.}
      - {roll: 3, label: A burning salt flat, text: Endurance outlasts the heat.}
      - {roll: 4, label: A lightless station, text: Senses find the foe.}
      - {roll: 5, label: A crowded night market, text: Heart wins the onlookers.}
      - {roll: 6, label: A haunted pumping hall, text: Spirit hears what lives there.}
