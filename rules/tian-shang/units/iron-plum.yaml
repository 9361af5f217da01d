system: tian-shang
name: Iron Plum
effort: 6
slots: 2
health: 30
chakras: 3
open_chakras: 1
prana_per_chakra: 3
masteries: [power, endurance]
techniques: [falling-gate, ox-shoulders]
ties: [gatekeepers]
greater_dharma: Stand between the strong and the small.
description: A porter's daughter who once held up a bridge until the last cart had crossed.
made_up: true
