# The four kinds of test, each in one go. run.yaml plays them a move at a time.
extends: dead-running

procedures:
  mundane:
    name: Mundane test
    about: Any trait but Insight. Roll only if both outcomes would change the story.
    inputs:
      trait: trait_die
      base: base_resistance
      pressed: {type: bool, default: false, label: "Hurried, or against a group"}
      harmful: {type: bool, default: false}
    steps:
      resistance: base + count(pressed, harmful)
      roll: {is: if resistance < 4 then 0 else d(trait), quiet: true}
      success: passes(roll, resistance)
    outputs: [success, resistance, roll]
    says:
      - when: pressed or harmful
        text: "{working(base, pressed, 'haste or a group', harmful)}"
      - when: resistance < 4
        text: Resistance {resistance} needs no roll.
      - when: resistance >= 4
        text: The d{trait} shows {roll}, against {resistance}.
      - "{if success then 'Success, for the player' else 'Failure, for the GM'} to narrate."
    chances: {of: Success, that: success}
    dice_for: Needs {base + count(pressed, harmful)}

  late_harm:
    name: Harm after the roll
    about: The GM spends 1 harm on a mundane test before its narration starts.
    inputs:
      trait: trait_die
      resistance: {type: int, min: 2, max: 5, label: Resistance before the harm}
      rolled: {type: int, min: 0, max: trait, label: "The roll, or 0 if there was none"}
    steps:
      raised: {is: resistance + 1, label: Resistance now}
      roll: {is: if rolled == 0 and raised >= 4 then d(trait) else rolled, quiet: true}
      success: passes(roll, raised)
    outputs: [success, raised, roll]
    says:
      - when: raised < 4
        text: Resistance {raised} still needs no roll.
      - when: raised >= 4
        text: "{roll} against {raised}: {if success then 'a success' else 'a harmful failure'}."
    chances: {of: Success, that: success}
    dice_for: Needs {resistance + 1}

  insight:
    name: Insight test
    about: A character reads a mind. The player names a run, and only then is the die shown.
    inputs:
      trait: {type: trait_die, label: Insight die}
      resistance: mind_resistance
      start:
        type: int
        min: 1
        max: 2 * resistance
        label: The run starts at
        about: The hidden die has twice as many sides as the resistance.
      trained: {type: bool, default: true, label: The character's own talent}
    steps:
      sides: {is: 2 * resistance, quiet: true}
      span: {is: "run_length(trait, trained)", quiet: true}
      guess: {is: "run_of(start, span, sides)", label: The run}
      roll: {is: d(sides), label: The hidden die}
      success: in_run(roll, start, span, sides)
    outputs: [success, roll]
    says: "{if success then 'The player says what the thoughts were' else 'The mind stays shut'}."
    chances: {of: Success, that: success}

  opponent_reads:
    name: An opponent reads a character
    about: The GM names a run, and only then is the character's Insight die shown.
    inputs:
      trait: {type: trait_die, label: The character's Insight die}
      resistance: {type: mind_resistance, label: The opponent's resistance}
      start: {type: int, min: 1, max: trait, label: The GM's run starts at}
    steps:
      guess: {is: "run_of(start, resistance, trait)", label: The run}
      roll: {is: d(trait), label: The hidden die}
      read: {is: "in_run(roll, start, resistance, trait)", label: The mind is read}
    outputs: [read, roll]
    says: "{if read then 'The opponent gets in' else 'The character keeps the opponent out'}."
    chances: {of: The mind is read, that: read}

  fight:
    name: End Game fight
    about: One player attacks another. It is always harmful, and costs the GM nothing.
    inputs:
      trait: {type: trait_die, label: Attacker's die}
      defence: {type: trait_die, label: Defender's die}
    steps:
      resistance: fight_resistance(defence)
      roll: d(trait)
      success: {is: roll >= resistance, label: The attacker wins}
    outputs: [success, resistance, roll]
    says: >-
      {roll} against {resistance}. The {if success then "attacker" else "defender"} narrates,
      and the {if success then "defender" else "attacker"} lowers a trait.
    chances: {of: The attacker wins, that: success}
    dice_for: Needs {fight_resistance(defence)}

  fight_resistance:
    inputs: {defence: int}
    gives: defence // 2 + count(options.harmful_fights)

  working:
    inputs: {base: int, pressed: bool, pressure: text, harmful: bool}
    steps:
      harder: if pressed then ", +1 for {pressure}" else ""
    gives: >-
      "Resistance {base}{harder}{if harmful then ', +1 for harm' else ''}."

  passes:
    inputs: {roll: int, resistance: int}
    gives: resistance < 4 or roll >= resistance

  run_length:
    inputs: {trait: int, trained: bool}
    gives: if trained then trait // 2 else 1

  in_run:
    about: Counts up from the start to the roll, wrapping past the top of the die.
    inputs: {roll: int, start: int, span: int, sides: int}
    gives: (roll + sides - start) % sides < span

  run_of:
    inputs: {start: int, span: int, sides: int}
    gives: >-
      face for face in join(start to sides, 1 to start - 1) where in_run(face, start, span, sides)
