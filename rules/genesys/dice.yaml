# The narrative dice, from face 1 up. S is a success, A an advantage, F a failure and T a threat.
extends: genesys

dice:
  proficiency:
    columns: {successes: int, advantages: int, triumphs: int}
    rows:
      - {label: –}
      - {label: S, weight: 2, successes: 1}
      - {label: SS, weight: 2, successes: 2}
      - {label: A, advantages: 1}
      - {label: SA, weight: 3, successes: 1, advantages: 1}
      - {label: AA, weight: 2, advantages: 2}
      - {label: Triumph, successes: 1, triumphs: 1}

  ability:
    columns: {successes: int, advantages: int}
    rows:
      - {label: –}
      - {label: S, weight: 2, successes: 1}
      - {label: SS, successes: 2}
      - {label: A, weight: 2, advantages: 1}
      - {label: SA, successes: 1, advantages: 1}
      - {label: AA, advantages: 2}

  boost:
    columns: {successes: int, advantages: int}
    rows:
      - {label: –, weight: 2}
      - {label: S, successes: 1}
      - {label: SA, successes: 1, advantages: 1}
      - {label: AA, advantages: 2}
      - {label: A, advantages: 1}

  challenge:
    columns: {failures: int, threats: int, despairs: int}
    rows:
      - {label: –}
      - {label: F, weight: 2, failures: 1}
      - {label: FF, weight: 2, failures: 2}
      - {label: T, weight: 2, threats: 1}
      - {label: FT, weight: 2, failures: 1, threats: 1}
      - {label: TT, weight: 2, threats: 2}
      - {label: Despair, failures: 1, despairs: 1}

  difficulty:
    columns: {failures: int, threats: int}
    rows:
      - {label: –}
      - {label: F, failures: 1}
      - {label: FF, failures: 2}
      - {label: T, weight: 3, threats: 1}
      - {label: TT, threats: 2}
      - {label: FT, failures: 1, threats: 1}

  setback:
    columns: {failures: int, threats: int}
    rows:
      - {label: –, weight: 2}
      - {label: F, weight: 2, failures: 1}
      - {label: T, weight: 2, threats: 1}
