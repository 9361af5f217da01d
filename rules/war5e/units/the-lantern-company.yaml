system: war5e
unit: party
name: The Lantern Company
heroes: [dame-ysolde, korga-ironjaw, brother-tam, wren-ashdown]
description: >-
  A made-up party of four, who were only passing through.
