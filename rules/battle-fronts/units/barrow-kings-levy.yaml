system: battle-fronts
name: Barrow King's Levy
strengths:
  - Ranks that never tire
  - A cold fog
  - Bronze chariots
supplies: -2
fearless: true
description: >-
  The dead of an older kingdom, called up under a law that nobody repealed.
based_on: Made up for warcodex.
