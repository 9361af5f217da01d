system: rules-of-war
name: Valley Farmers
troops: 1000
edges: [earth]
description: >-
  They bring hayforks and flails, and they know which fields turn to bog after rain.
based_on: Made up for warcodex.
