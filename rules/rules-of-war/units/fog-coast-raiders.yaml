system: rules-of-war
name: Fog Coast Raiders
troops: 350
edges: [way, heaven]
description: >-
  Twelve ships' crews who land only when the mist is in, and who think a dull death a disgrace.
based_on: Made up for warcodex.
