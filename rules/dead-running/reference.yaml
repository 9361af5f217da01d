extends: dead-running

summary:
  title: Dead Running
  subtitle: >-
    Everyone reads minds now, so the Company's secrets travel in a Null. You are that Null and its
    escort, and any of you may be a traitor.
  blocks:
    - title: Mundane tests
      text: |
        Use any trait but Insight, and test only if both outcomes change the story. Resistance
        below 4 succeeds with no roll. Otherwise roll the trait's die, and reach the resistance.
        The player narrates a success, and the GM a failure. Try again only once an outcome has
        changed.
    - title: Resistance
      grid:
        rows: row in resistances
        columns:
          Resistance: "{row.base}"
          Obstacle: "{row.obstacle}"
          Opponent: "{row.opponent}"
      note: Add 1 if hurried or against a group, and 1 if it is harmful.
    - title: Insight tests
      text: |
        The GM hides a die with twice as many sides as the resistance. Name a **run** of numbers,
        half as long as your Insight die (just one, if the talent is not yours). It can wrap past
        the top to 1. If it holds the roll, you say what the thoughts were.

        When an opponent reads you, hide your Insight die. The GM's run is as long as the
        opponent's resistance. Nobody can read a Null, but anyone can sense its static.
    - title: Talents
      grid:
        rows: talent in talents
        columns:
          Talent: "{talent}"
          Use: "{talent.reach}. {talent.text}"
    - title: Suspicion and harm
      text: |
        Anyone can award 1 **suspicion** for a suspicious act, or 2 for a very devious one. A
        re-roll costs 1, which the GM keeps as harm. Stealing the narration costs 1, then 2, then
        3, and makes no harm.

        For 1 **harm** the GM makes a test harmful, even after the roll, until narration starts.
        Its loser lowers a trait of their choice one size, for good. Below d4 it is 0, and the GM
        decides its tests unless another trait can stand in.
    - title: The run
      text: |
        The team meets, and says what opposition it expects. Players then set five scenes, each
        with a place and a situation: {scenes}. The End Game and the epilogues follow.

        Only in the **End Game** can players fight, in clockwise turns. The attacker rolls against
        half the defender's die{if options.harmful_fights then ", plus 1" else ""}. It is harmful
        for free, either can spend suspicion, and the winner narrates.

        **The GM** offers good opposition, feeds suspicion, spends harm, ties the threads together
        and settles disputes.

cards:
  mundane:
    title: Mundane tests
    subtitle: Any trait but Insight
    blocks:
      - grid:
          rows: row in resistances
          columns:
            Base: "{row.base}"
            Obstacle: "{row.obstacle}"
            Opponent: "{row.opponent}"
      - text: |
          Add 1 if hurried or against a group, and 1 if harmful.

          Below 4 it succeeds. Otherwise roll the resistance or more.

  insight:
    title: Insight tests
    subtitle: Guess first, then see the die
    blocks:
      - grid:
          rows: size in 2 to 6
          columns:
            Resistance: "{size}"
            Hidden die: d{2 * size}
      - text: >-
          Name a run **half your Insight die** long (one number, if the talent is not yours). It can
          wrap to 1. If you are being read, hide your die, and the GM's run is the resistance.

  talents:
    title: Talents
    blocks:
      - stats:
          - {for: talent in talents, label: "{talent}", value: "{talent.reach}. {talent.text}"}

  suspicion:
    title: Suspicion and harm
    text: |
      Award **1** for a suspicious act, or **2** if it is very devious.

      A **re-roll** costs {price(false, 0)}, which becomes the GM's harm.

      **Stealing the narration** costs {price(true, 0)}, then {price(true, 1)}, then
      {price(true, 2)}.

      For 1 **harm** a test is harmful: +1 resistance, and its loser lowers a trait.

  scenes:
    title: The run
    subtitle: A place and a situation for each scene
    blocks:
      - text: "**Opening.** Meet, and name the opposition."
      - grid:
          rows: row in scenes
          columns:
            Scene: "{row.scene}"
            Title: "{row}"
      - text: Then the **End Game**, and the **epilogues**.

  end_game:
    title: End Game fights
    subtitle: Clockwise, and always harmful
    blocks:
      - grid:
          rows: die in list(4, 6, 8, 10, 12)
          columns:
            Defender: d{die}
            Attacker needs: "{fight_resistance(die)}"
      - text: Either can spend suspicion. The winner narrates, and the loser lowers a trait.

  secret:
    for: copy in 1 to 6
    title: My secret
    subtitle: Our own aid. Keep it face down.
    blocks:
      - blanks:
          - label: Loyal, or a traitor?
          - label: Whom I really work for
          - label: What I want from this run
