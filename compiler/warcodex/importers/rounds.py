"""Finds the attacks with which a creature deals most in a round, in melee and at range."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from warcodex.importers.creature import WEAPON_TYPES, Attack, Stat
from warcodex.importers.prose.multiattack import ANY_NUMBER, Multiattack, Step, Swap


@dataclass(frozen=True)
class Round:
    """How many times each attack is made. `way` is "melee" or "ranged"."""

    way: str
    counts: dict[Attack, Fraction]
    # What an ally nearby adds, once.
    extras: tuple[Stat, ...] = ()

    @property
    def main(self) -> Attack:
        return max(self.counts, key=lambda attack: self.counts[attack] * self._hit(attack).value)

    @property
    def damage(self) -> Stat:
        parts = [(count, self._hit(attack)) for attack, count in self.counts.items()]
        if not all(attack.is_spell for attack in self.counts):
            parts += [(Fraction(1), extra) for extra in self.extras]
        return Stat(
            int(sum(count * hit.value for count, hit in parts)),
            " + ".join(
                hit.source if n == 1 else f"{float(n):g} × {hit.source}" for n, hit in parts
            ),
            tuple(warning for _, hit in parts for warning in hit.warnings),
        )

    @property
    def needs_ammunition(self) -> bool:
        """The rules of 2024 do not say what is a spell, but no arrow deals fire alone."""
        return any(not it.is_spell and it.damage_type in ("", *WEAPON_TYPES) for it in self.counts)

    def _hit(self, attack: Attack) -> Stat:
        hit = _hit(attack, self.way) or attack.ranged
        assert hit
        return hit


def best_round(
    way: str,
    single: list[Attack],
    attacks: list[Attack],
    multiattacks: list[Multiattack],
    extras: tuple[Stat, ...],
) -> Round | None:
    """The best of the `single` attacks, and of each routine that can be made with `attacks`."""
    choices = [
        counts for multiattack in multiattacks for counts in _routines(way, attacks, multiattack)
    ]
    choices += [{attack: Fraction(1)} for attack in single]
    rounds = [Round(way, it, extras) for it in choices if any(_hit(attack, way) for attack in it)]
    return max(rounds, key=lambda round: round.damage.value, default=None)


def _hit(attack: Attack, way: str) -> Stat | None:
    return attack.melee if way == "melee" else attack.ranged


def _value(attack: Attack, way: str) -> int:
    hit = _hit(attack, way)
    return hit.value if hit else 0


def _routines(
    way: str, attacks: list[Attack], multiattack: Multiattack
) -> Iterator[dict[Attack, Fraction]]:
    for steps in multiattack.routines:
        # The name of each action that is taken, with the attack that it is, if it deals damage.
        made = [each for step in steps for each in _best_for(step, way, attacks, multiattack.most)]
        for swap in multiattack.swaps:
            made = _swapped(made, swap, way, attacks)
        counts: dict[Attack, Fraction] = {}
        for use in made:
            # In melee a creature also makes the ranged attacks of its routine.
            if use.attack and (way == "melee" or use.attack.ranged):
                counts[use.attack] = counts.get(use.attack, Fraction(0)) + use.share
        yield counts


@dataclass(frozen=True)
class _Use:
    """One action of a routine. `attack` is None if it deals no damage in the way that is wanted."""

    name: str
    attack: Attack | None
    # Less than 1 for the odd half of `1d4` attacks.
    share: Fraction = Fraction(1)

    def value(self, way: str) -> Fraction:
        hit = self.attack and (_hit(self.attack, way) or (way == "melee" and self.attack.ranged))
        return self.share * (hit.value if hit else 0)


def _best_for(step: Step, way: str, attacks: list[Attack], most: dict[str, int]) -> Iterator[_Use]:
    options = [it for it in attacks if it.name in step.options or not step.options]
    if step.way and not step.options:
        options = [it for it in options if _hit(it, step.way)]
    options.sort(key=lambda attack: -_value(attack, way))
    made, left = Counter[str](), step.count
    while left > 0:
        attack = next((it for it in options if made[it.name] < most.get(it.name, ANY_NUMBER)), None)
        name = attack.name if attack else "".join(step.options[:1])
        # A dagger that is named as a melee attack is not thrown, and the other way about.
        is_other_way = attack and step.way not in ("", way) and _hit(attack, way)
        yield _Use(name, None if is_other_way else attack, min(left, Fraction(1)))
        made[name] += 1
        left -= 1


def _swapped(made: list[_Use], swap: Swap, way: str, attacks: list[Attack]) -> list[_Use]:
    """With the swap made as often as it adds damage."""
    options = [it for it in attacks if it.name in swap.new.options and _hit(it, way)]
    if not options:
        return made
    attack = max(options, key=lambda attack: _value(attack, way))
    new = [_Use(attack.name, attack)] * int(swap.new.count)
    kept, added = list(made), list[_Use]()
    for _ in range(swap.times):
        named = [use for use in kept if use.name in swap.old.options]
        old = named if swap.old.options else [use for use in kept if _is_attack(use, attacks)]
        old = sorted(old, key=lambda use: use.value(way))[: int(swap.old.count) or None]
        gain = sum(use.value(way) for use in new) - sum(use.value(way) for use in old)
        if not old or len(old) < swap.old.count or gain <= 0:
            break
        for use in old:
            kept.remove(use)
        added += new
    return kept + added


def _is_attack(use: _Use, attacks: list[Attack]) -> bool:
    return any(attack.name == use.name for attack in attacks)
