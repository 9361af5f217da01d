system: genesys
name: Pine Gate Wardens
strength: 1
leadership: 3
commander: Old Captain Michi
troops: [Three squadrons of veteran bowmen]
assets: [A beacon tower]
description: Too few to hold the pass, under the one officer who might do it anyway.
made_up: true
