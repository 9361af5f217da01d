system: tian-shang
name: Heron Widow
effort: 5
slots: 3
health: 20
chakras: 4
open_chakras: 1
prana_per_chakra: 3
masteries: [finesse, spirit]
techniques: [reed-in-the-wind, sour-whisper]
ties: [marsh-choir]
greater_dharma: Make the guilty say it aloud.
description: She has never been seen to strike anyone, and her enemies do not sleep.
made_up: true
