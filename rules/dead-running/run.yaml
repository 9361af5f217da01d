# A whole run, from the opening to the epilogues. run-tests.yaml has the moves of a test.
extends: dead-running

battles:
  delivery:
    name: A run
    about: An opening, five plot scenes, the End Game and the epilogues.
    given:
      team: {type: list of character, least: 2, most: 8, about: In clockwise order.}
    state:
      harm: {type: tokens, start: 0, label: The GM's harm}
      opposition: {type: text, start: "", label: Opposition expected}
      scenes_set: {start: 0, min: 0, max: 5, label: Plot scenes so far}
      in_end_game: {start: false, label: In the End Game}
      turn: {start: 1, min: 1, max: length(team), label: Seat whose turn it is, quiet: true}
      told: {type: list of character, start: [], label: Epilogues told}
      tests: {start: 0, min: 0, label: Tests so far, quiet: true}
      traits_lowered: {start: 0, min: 0, quiet: true}

      # The test under way. `players` is whoever is tested, then the defender in a fight.
      test: {choices: [mundane, reading, being-read, fight], start: mundane, quiet: true}
      players: {type: list of character, start: [], label: In the test}
      talent: {type: list of talents, most: 1, start: []}
      sides: {start: 4, min: 4, max: 12, label: Sides of the die, quiet: true}
      resistance: {start: 2, min: 2, max: 7, quiet: true}
      span: {start: 1, min: 1, max: 6, label: Length of the run, quiet: true}
      harmful: false
      hidden_roll: {start: 0, min: 0, max: 12, show: sealed}
      roll: {start: 0, min: 0, max: 12, label: The roll, quiet_at_zero: true}
      success: {start: false, quiet: true}
      narrator: {type: list of character, most: 1, start: [], label: "Narrator, if not the GM"}
      thefts: {start: 0, min: 0, label: Times the narration was stolen, quiet: true}
    phases:
      opening: [meet, suspect]
      between_scenes: [set_scene, begin_end_game, suspect]
      scene: [try_mundane, read_mind, be_read, suspect, end_scene]
      end_game: [attack, try_mundane, read_mind, be_read, suspect, pass_turn, end_run]
      guessing: [guess, add_harm, suspect]
      rolled: [begin_narration, reroll, add_harm, suspect]
      narrating: [end_narration, steal_narration, suspect]
      harmed: [take_harm]
      epilogues: [epilogue]
    players: {reroll: character, steal_narration: thief}
    reminders:
      - when: battle.phase == end_game
        text: It is the turn of {battle.team[battle.turn]}.
    display:
      - {track: Plot scenes, value: battle.scenes_set, of: 5}
      - group: The GM
        with:
          - {pips: Harm, value: battle.harm}
          - {note: "Opposition: {battle.opposition}", when: battle.opposition != ""}
          - {dice: The roll, faces: list(battle.roll), when: battle.roll > 0}
      - group: The team
        with:
          - card: runner
            for: runner in battle.team
            with:
              - dice: Intelligence, Strength, Charisma, Insight
                faces: >-
                  if sides == 0 then "lost" else "d{sides}" for sides in
                  list(runner.intelligence, runner.strength, runner.charisma, runner.insight)
              - {pips: Suspicion, value: runner.suspicion}
              - {note: In the test, when: runner in battle.players}
      - line: Attacks {battle.players[2]}
        when: length(battle.players) == 2
        from: battle.players[1]
        to: battle.players[2]
    ends: length(battle.told) == length(battle.team)
    outputs:
      rounds: {is: battle.scenes_set, label: Plot scenes}
      tests: battle.tests
      traits_lowered: battle.traits_lowered
      harm: {is: battle.harm, label: Harm unspent}

procedures:
  meet:
    name: The team meets
    inputs:
      battle: delivery
      opposition: {type: text, default: "", label: The opposition that it expects}
    set:
      battle.opposition: opposition
      battle.phase: between_scenes
    says:
      - "The team meets: {battle.team}."
      - {when: opposition != "", text: "It expects {opposition}."}

  set_scene:
    name: Set the next scene
    inputs:
      battle: delivery
      player: {from: battle.team, label: Set up by}
      place: {type: text, default: ""}
      situation: {type: text, default: ""}
    requires:
      - that: battle.scenes_set < length(scenes)
        else: All the plot scenes have been played.
    set:
      battle.scenes_set: battle.scenes_set + 1
      battle.phase: scene
    says:
      - "{scenes[battle.scenes_set + 1]}, set by {player}."
      - {when: place != "", text: "Place: {place}."}
      - {when: situation != "", text: "Situation: {situation}."}

  end_scene:
    name: End the scene
    inputs: {battle: delivery}
    set:
      battle.phase: between_scenes
    says: "{scenes[battle.scenes_set]} ends."

  begin_end_game:
    name: Begin the End Game
    inputs:
      battle: delivery
      player: {from: battle.team, label: Who goes first}
    requires:
      - that: battle.scenes_set == length(scenes)
        else: The plot scenes come first.
    set:
      battle.in_end_game: true
      battle.turn: >-
        first(seat for seat in 1 to length(battle.team) where battle.team[seat] == player)
      battle.phase: end_game
    says: The End Game begins, and players may fight each other. {player} goes first.

  pass_turn:
    name: Pass the turn
    inputs: {battle: delivery}
    steps:
      seat: {is: battle.turn % length(battle.team) + 1, quiet: true}
    set:
      battle.turn: seat
    says: The turn passes to {battle.team[seat]}.

  end_run:
    name: End the End Game
    inputs: {battle: delivery}
    set:
      battle.phase: epilogues
    says: The run is over. Each player tells an epilogue.

  epilogue:
    name: Tell an epilogue
    inputs:
      battle: delivery
      player: {from: "without(battle.team, battle.told)"}
    set:
      battle.told: join(battle.told, list(player))
    says: The story of {player} is told.

  suspect:
    name: Award suspicion
    inputs:
      battle: delivery
      character: {from: battle.team}
      devious: {type: bool, default: false, label: It was very devious}
    then:
      - award(character, devious)
