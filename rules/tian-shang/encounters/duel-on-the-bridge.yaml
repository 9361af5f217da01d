system: tian-shang
battle: fight
name: Duel on the Bridge
a: [heron-widow]
b: [iron-plum]
