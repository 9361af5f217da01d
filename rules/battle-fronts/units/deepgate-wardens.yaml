system: battle-fronts
name: Deepgate Wardens
strengths:
  - Locked shields
  - Tunnels under the field
  - Bolt throwers
  - A general of forty sieges
leadership: genius
favoured: defend
morale_bonus: +2
description: >-
  Dwarves who measured this ground a century ago, in case it should come up.
based_on: Made up for warcodex.
