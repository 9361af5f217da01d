id: state
units:
  purse:
    given:
      coins: {type: int, min: 0, max: 20, changes: true}
    derived:
      tithe: coins // 10
    state:
      trades: {start: 0, min: 0, max: 9}
procedures:
  swap:
    about: Every line of `set` reads the state from before.
    inputs: {left: purse, right: purse}
    set:
      - left.coins: right.coins
        right.coins: left.coins
      - for: purse in list(left, right)
        when: purse.coins > 0
        purse.trades: purse.trades + 1
    says: "{left} had {left.coins}."
  pay_twice:
    about: A later step sees what an earlier call changed.
    inputs: {purse: purse}
    steps:
      once: pay(purse, d2)
      left: purse.coins
    then:
      - run: pay(purse, 3)
        when: left > 0
  pay:
    helper: true
    inputs: {purse: purse, price: int}
    requires:
      - that: purse.coins >= price
        else: "{purse} cannot pay {price}."
    set:
      purse.coins: purse.coins - price
    says: Paid {price}.
examples:
  - run: swap
    with: {left: full-purse, right: {coins: 0}}
    expect: {left.coins: 0, right.coins: 12, left.trades: 1, right.trades: 0, left.tithe: 1}
  - run: pay_twice
    with: {purse: full-purse}
    dice: [2]
    expect: {left: 10, purse.coins: 7}
  - name: A procedure that is called can refuse the whole action
    run: pay_twice
    with: {purse: full-purse, purse.coins: 3}
    dice: [1]
    refused: true
