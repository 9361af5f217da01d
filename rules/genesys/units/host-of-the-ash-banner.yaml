system: genesys
name: Host of the Ash Banner
strength: 4
leadership: 1
commander: The pretender Kurogane
troops: [Two legions of pressed farmers, A legion of masterless swords]
assets: [Siege ladders, A stolen war chest]
description: It grows with every village that it burns, and has never yet had to hold a line.
made_up: true
