system: genesys
name: Heron River Legion
strength: 3
leadership: 2
commander: General Aoi of the Ferry
troops: [Four companies of spears, Two companies of archers, A squadron of mounted scouts]
assets: [A pontoon train, Signal drummers]
description: A border legion that has spent ten years guarding one river, and knows every ford.
made_up: true
