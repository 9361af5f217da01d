# The rulings behind creatures.yaml and the siege files. They need a page of their own.
extends: war5e

rulings:
  - >-
    Damage types, few creatures, specials, regeneration and battles with sides are all our rulings.
    They are on the page “Real creatures and real battles”.

mats:
  real_battles:
    title: Real creatures and real battles
    subtitle: Our rulings, for what the published rules leave out
    blocks:
      - title: Real creatures
        text: |
          - After any save and before the density, an immune army takes no damage, a resistant one
            half, and a vulnerable one double. Resistance and vulnerability cancel. The same holds
            in a clash.
          - With fewer than two members for each open front, the chart is not used: each rolls to
            hit. An army of fewer than 20 shares its members among the heroes that it attacks.
          - An area effect catches at most every member. The breaking point is at most a quarter of
            the members, rounded up, and at most half of them run at once.
          - An army's members use a special together. It strikes each hero once. Against an army,
            each member's is an area effect, and the target makes one save.
          - An army regenerates once a round for each member's worth of hit points that it lacks. A
            type that stops regeneration does so for that round, and neither that damage nor those
            who ran come back. No hit point earns XP twice.
          - The war chart holds one round of each member's damage, so an army also regenerates and
            rolls to recharge just once for each clash.
          - A forecast uses a special on two heroes, in place of attacks that would deal less.
      - title: A minute of a battle with sides
        text: |
          - Shooting at an army is one-sided: the war chart with the ranged figures, for 1
            ammunition, and no morale test. A siege engine is an army whose melee damage is 0, so it
            only shoots.
          - An army that is charged fights back in place of shooting. Each army rolls one attack a
            minute, and splits its damage among all whom it fights. One that takes more in the melee
            than it deals has lost a clash.
          - A wall gives its ground to those behind it, unless they charge. It is attacked as an
            army on open ground is, by members whose damage reaches its threshold. Poison and
            psychic damage do it no harm.
          - A side advances a stage in a minute when it deals more in melee than it takes, or no
            army is left to face it. It gets no further than the first stage while all its enemies'
            walls stand.
          - Heroes whose rounds you do not play fight one round in each minute, against the largest
            army in melee with their side.
          - An army with no orders, as in a forecast, picks the enemy with the most hit points. It
            uses its strongest special if it can. Otherwise it shoots if it shoots harder than it
            strikes, and charges if not, going for the wall first if it can harm it. If its side has
            only to hold out, or it alone has walls, it shoots or waits. A forecast calls a draw
            after an hour.
      - title: Leaders, changes and the end
        text: |
          - An army with a leader is inspired. When the leader falls it tests morale as it would
            without one, and on a failure loses its break damage.
          - A detachment takes unhurt members and the same number of volleys. Only armies of one
            creature can merge, and they keep the lesser number of volleys.
          - A battle with sides ends when one side is left, takes its last objective, or holds out
            for its time. A side is left while it has a hero standing, or an army that is here or is
            still to come.
          - The heroes of a side share its XP evenly, rounded down.
