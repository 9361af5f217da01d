id: words
options:
  die_name: {type: text, default: bone}
  loud: {type: bool, default: false, ruling: Nothing says how loud.}
procedures:
  announce:
    inputs:
      n: {type: int, min: -2, max: 2}
      mood: {choices: [calm, very-cross], default: calm}
    steps:
      sign: signed(n)
      counted: plural(abs(n), options.die_name, "{options.die_name}s")
      braces: if mood == "very-cross" or options.loud then "{{{n > 0}}}" else "<{1 to n}>"
      title: capital(options.die_name)
      doubled: 2 * n
    says:
      - "{sign}, {counted}."
      - {when: n == 0, text: Nothing at all.}
examples:
  - run: announce
    with: {n: -1}
    expect: {sign: −1, counted: 1 bone, title: Bone, braces: <none>}
  - options: {die_name: cube, loud: true}
    run: announce
    with: {n: 2}
    expect: {sign: "+2", counted: 2 cubes, braces: "{yes}"}
