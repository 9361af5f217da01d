# A battle that makes its own units, which then refer to each other.
id: spawning
units:
  post:
    helper: true
    given:
      number: {type: int, min: 1, max: 4}
    state:
      guards: number
      next: {type: list of post, start: []}
battles:
  patrol:
    given:
      size: {type: int, min: 2, max: 4}
    state:
      posts: new post(name="Post {n}", number=n) for n in 1 to size
      rounds: 0
    setup: link
    phases:
      night: [raid]
    policy: raid_first
    ends: all(post.guards == 0 for post in battle.posts)
    outputs:
      winner: if battle.rounds <= 4 then "raiders" else "guards"
      rounds: battle.rounds
procedures:
  link:
    inputs: {battle: patrol}
    set:
      for: post in battle.posts
      post.next: list(battle.posts[post.number % battle.size + 1])
  raid:
    inputs:
      battle: patrol
      target: {from: post for post in battle.posts where post.guards > 0}
    steps:
      wins: d2 == 2
    set:
      target.guards: target.guards - count(wins)
      battle.rounds: battle.rounds + 1
    says: "{target} calls to {target.next}."
  raid_first:
    helper: true
    inputs: {battle: patrol}
    then: raid(battle, first(post for post in battle.posts where post.guards > 0))
examples:
  - run: patrol
    with: {size: 2}
    then:
      - run: raid
        with: {target: Post 2}
        dice: [2]
        expect:
          post.guards for post in battle.posts: [1, 1]
          target.next[1].next[1] == target: true
          over: false
