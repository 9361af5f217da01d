system: rules-of-war
name: The Margrave's Soldiers
troops: 600
edges: [way, leadership, discipline, steel]
description: >-
  Paid on time, drilled daily, and led by a captain who has never lost a baggage train.
based_on: Made up for warcodex.
