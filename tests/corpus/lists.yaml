id: lists
procedures:
  rank:
    inputs:
      scores: {type: list of int, min: 0, max: 20, least: 1, most: 4}
    steps:
      evens: score for score in scores where score % 2 == 0
      nearest: best(score for score in scores by -abs(score - 10))
      by_digit: score for score in scores by score % 10
      first_even: first(evens, -1)
      pairs: 10 * a + b for a in 1 to 2 for b in a to 2
      others: without(join(scores, list(7)), list(scores[1], 99))
      once: distinct(join(scores, list(7, 1)))
      last: scores[length(scores)]
examples:
  - name: Ties keep their order
    run: rank
    with: {scores: "13,7,3"}
    expect:
      evens: []
      nearest: 13
      by_digit: [7, 13, 3]
      first_even: -1
      pairs: [11, 12, 22]
      others: [7, 3, 7]
      once: [13, 7, 3, 1]
      last: 3
