format: 1
id: dead-running
name: Dead Running
about: A story game of psychic couriers, any of whom may be a traitor.
credit: Follows “Dead Running” by Jarvis Mishler.

options:
  harmful_fights:
    label: A fight between players adds 1 for being harmful
    type: bool
    default: true
    ruling: Such a fight is always harmful, so it takes the +1. It is rolled even below 4.

rulings:
  - Traits go up to d12.
  - A roll equal to the resistance succeeds. One passage says “higher”, but two let a tie succeed.
  - >-
    A run starts at a number on the die. Harm added after the hidden roll changes neither that die
    nor the run.
  - If harm lifts a test that needed no roll to 4, it is rolled then.
  - A re-roll of a hidden die brings a new guess.
  - >-
    Only Devour reaches the dead or a Null. A Null that can resist stops it, and a helpless one is
    tested like any other mind.

types:
  trait_die: {choices: [4, 6, 8, 10, 12], about: The sides of the trait's die.}
  trait_now: {choices: [0, 4, 6, 8, 10, 12], about: "The sides of its die, or 0 once it is lost."}
  base_resistance:
    type: int
    min: 2
    max: 4
    label: Base resistance
    about: 2 easy or novice, 3 normal or average, 4 difficult or skilled.
  mind_resistance:
    type: int
    min: 2
    max: 6
    about: 2 novice, 3 average, 4 skilled. Add 1 for a group, and 1 if it is harmful.
  tokens: {type: int, min: 0, max: 99}

charts:
  traits:
    - {trait: intelligence, label: Intelligence}
    - {trait: strength, label: Strength}
    - {trait: charisma, label: Charisma}
    - {trait: insight, label: Insight}

  resistances:
    - {base: 2, obstacle: Easy, opponent: Novice}
    - {base: 3, obstacle: Normal, opponent: Average}
    - {base: 4, obstacle: Difficult, opponent: Skilled}

  talents:
    columns: {talent: text, label: text, reach: text, text: text, success: text, failure: text}
    rows:
      - talent: eaves-drop
        label: Eaves Drop
        reach: Talking distance
        text: Of a group, test only the highest resistance. A failure alerts them all.
        failure: If it was a group, all of them are alerted.
      - talent: trace
        label: Trace
        reach: Touch
        text: The surface thought, then one linked question for each test, until one fails.
        success: Another test can follow the thought with a linked question.
        failure: The trace ends here.
      - talent: plunge
        label: Plunge
        reach: Touch
        text: The answer to one question.
        success: One question is answered.
      - talent: devour
        label: Devour
        reach: Touch
        text: Takes minutes, and never fails on the dead. A Null resists unless it is helpless.
        success: It takes minutes.

  minds:
    - {mind: living, label: A living mind}
    - {mind: dead, label: The dead}
    - {mind: helpless-null, label: A helpless Null}
    - {mind: resisting-null, label: A Null that can resist}

  scenes:
    - {scene: 1, label: First Sign of Trouble}
    - {scene: 2, label: The True Threat}
    - {scene: 3, label: The Chase}
    - {scene: 4, label: The Countdown}
    - {scene: 5, label: The Twist}
