"""Reads the text of a Multiattack as the routines that it allows.

A sentence is cut into phrases at `and`, `or` and punctuation. Each phrase has at most a count, the
name of an action, and `melee` or `ranged`. What does not fit that is refused, never guessed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from warcodex.diagnostics import quoted
from warcodex.importers.creature import Feature, Unusable
from warcodex.importers.prose.action_names import ActionNames, words_in
from warcodex.importers.prose.text import sentences, without_brackets

_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: n for n, word in enumerate(_CARDINALS, 1)} | {"once": 1, "twice": 2, "thrice": 3}
_FILLER = frozenset(
    words_in(
        "a an the it its it's he his she her they their this that these those can may make makes "
        "made takes attack attacks use uses using with weapon weapons then also either other more "
        "extra additional any combination of in to times time each up per turn round on as action "
        "total alternatively both against same different target targets creature creatures single "
        "spell roll rolls choice separate for from by at is are has available melee ranged and or"
    )
)
_MOST_LETTERS = 1500
_MOST_ROUTINES = 30
ANY_NUMBER = 100

_VERB = r"(?:makes?|takes|can|may|uses?|attacks|then|also|casts)\b"
# `The old troll`, or a name at the start. It can hold an attack's name, as `sword spider` does.
_SUBJECT = re.compile(
    rf"(?:^|(?<=, )|(?<=\bor )|(?<=\band ))(?:the|this) (?:(?!and |or )[\w'-]+ ){{1,8}}?(?={_VERB})"
    rf"|^(?:(?!(?:or|and|if|in|when|while|alternatively|then|uses|{'|'.join(_CARDINALS)})\b)"
    r"[a-z'-]+,? ){1,5}?(?=makes )"
)
_ASIDE = re.compile(
    r",? (?:if|when) (?:it(?:'s| is)? )?(?:can|able|available|possible)(?=$|,| and| or| then| it),?"
)
_CONDITION = re.compile(
    r"in .{1,40}?\bforms?\b,?|(?:if|when|while|as long as|unless)\b"
    r".+?(?:,| (?=(?:it|he|she) (?:can|then|also|makes))|$)"
)
_DOES = re.compile(
    r"\b(?:makes?|takes \w+ \w+ attacks|uses?|attacks? (?:once|twice|with))\b"
    rf"|^(?:or|then|also|alternatively|\d|{'|'.join(_CARDINALS)})\b"
)
_SWAPS = re.compile(r"\b(?:replac|substitut|forgo|swap)\w*|\bin (?:place|lieu) of|\binstead of")
_OLD_THEN_NEW = re.compile(
    r"(.*?)(?: with (?!its|her|his)|,? (?:it|he|she) can | to )(.*)|(.*) (?:with|for) (.*)"
)
_AT_MOST = re.compile(
    r",? (?:but |and )?(?:only|no more than|at most) (\w+) (?:of \w+ |attack )?(?:can|may) be(.*)"
)
_ONLY_ONCE = re.compile(
    r",? (?:but|though) (?:\w+ )?(?:can|may) (?:only )?use (.*?) (?:only )?once.*"
)
_AT_LEAST = re.compile(r",? (?:at least )?(\w+) of (?:which|them) must be(.*)")
_ALL_DIFFERENT = re.compile(r",? (?:each (?:one )?)?(?:with|using) (?:a )?different weapons?")
_JOINT = re.compile(
    r"((?:[,;:]|--| - |(?<=attacks)-|\b(?:and|or|then|plus)\b)(?:[ ,;]|\b(?:and|or|then)\b)*)"
)
_JOINTS = {"or": "or", "and": "and", "then": "and", "plus": "and", ":": ":", "-": ":"}


@dataclass
class Step:
    """Some attacks, each with any one of `options`. With no options, any attack will do."""

    count: Fraction
    options: list[str] = field(default_factory=list)
    # "melee", "ranged" or "".
    way: str = ""
    # The words for an attack that the creature does not have.
    unknown: str = ""


@dataclass(frozen=True)
class Swap:
    """`new` can stand in for `old`, up to `times` times. An `old.count` of 0 means all of them."""

    old: Step
    new: Step
    times: int


@dataclass
class Multiattack:
    routines: list[list[Step]] = field(default_factory=list)
    swaps: list[Swap] = field(default_factory=list)
    # The most times that each of these attacks can be made.
    most: dict[str, int] = field(default_factory=dict)
    # Words about attacks that are not counted, for they need a condition or are not described.
    left_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Phrase:
    # What joins it to the one before: "and", "or", ":" or ",".
    joint: str
    counts: list[Fraction]
    names: list[str]
    way: str
    # All but the names.
    words: list[str]

    def has(self, *words: str) -> bool:
        return any(word in self.words for word in words)

    @property
    def count(self) -> Fraction:
        return self.counts[0] if self.counts else Fraction(1)

    @property
    def stands_alone(self) -> bool:
        """If not, as in the `or Claw` of `two Bite or Claw attacks`, it shares a count."""
        return bool(self.counts) or self.has("a", "an", "use", "uses", "make", "makes", "casts")


class _NotUnderstood(Exception):
    pass


def is_multiattack(name: str) -> bool:
    return bool(re.match(r"multi[- ]?att?ack|extra attack", name, re.I))


def read_multiattack(text: str, attacks: list[str], features: list[Feature]) -> Multiattack:
    """`attacks` are the names of its attacks, and `features` all that it has."""
    reader = _Reader(attacks, features)
    try:
        if len(text) > _MOST_LETTERS:
            raise _NotUnderstood
        for sentence in sentences(without_brackets(text)):
            reader.read(sentence)
        return reader.finished()
    except _NotUnderstood:
        raise Unusable(f"its Multiattack, {quoted(text)}, cannot be understood") from None


class _Reader:
    def __init__(self, attacks: list[str], features: list[Feature]) -> None:
        self.attacks = attacks
        self.features = features
        self.others = [without_brackets(it.name) for it in features if not is_multiattack(it.name)]
        self.names = ActionNames(attacks, self.others, _FILLER | _NUMBERS.keys())
        self.found = Multiattack()

    def read(self, sentence: str) -> None:
        text = self._with_counts(_SUBJECT.sub("it ", _ASIDE.sub("", sentence.lower().strip())))
        condition = lead[0] if (lead := _CONDITION.match(text)) else ""
        text, is_first = text.removeprefix(condition).strip(), not self.found.routines
        if swap := _SWAPS.search(text):
            # In `three attacks, each of which it can replace`, the routine comes first.
            if is_first and (end := text.rfind(",", 0, swap.start())) > 0:
                self._routine(text[:end])
                text = text[end:]
            self._swap(text)
        elif is_first:
            self._routine(text)
        elif re.search(r"\b(?:can't|cannot|can not|doesn't|dc \d+)\b", text):
            return
        elif not _DOES.search(text):
            # After the routine, a sentence in which nothing is done is a remark.
            return
        elif not condition or condition.startswith("in "):
            self._routine(text)
        elif self._names_an_attack(text) or re.search(
            r"\w+ attacks\b|(?:more|extra|additional)", text
        ):
            # An army's damage is for a round in which its attacks hit, with its weapons in hand.
            is_met = re.search(r"\b(?:hits?|drawn)\b", condition) and "instead" not in text
            if is_met and self._names_an_attack(text):
                self._routine(f"also {text}")
            else:
                self.found.left_out.append(sentence)

    def finished(self) -> Multiattack:
        """Without the routines that need an attack that it lacks, as one of its forms can."""
        steps = [step for routine in self.found.routines for step in routine]
        unknown = sorted({step.unknown for step in steps} - {""})
        is_named = any(set(step.options) & set(self.attacks) for step in steps)
        # With a single attack, a single other word for it is clear enough.
        if unknown and (len(unknown) > 1 or len(self.attacks) > 1 or is_named):
            whole = [it for it in self.found.routines if not any(step.unknown for step in it)]
            self.found.routines = list(filter(self._has_attacks, whole))
            self.found.left_out += unknown
        if not 0 < len(self.found.routines) <= _MOST_ROUTINES:
            raise _NotUnderstood
        return self.found

    def _with_counts(self, text: str) -> str:
        """`as many bites as it has heads`, with the number that a trait gives."""
        many = re.search(r"as many (.{1,60}?) as (?:it|he|she) (?:currently )?has (\w+)", text)
        if not many:
            return text
        counts = (re.search(rf"has (\w+) {many[2]}", feature.text) for feature in self.features)
        if number := next((count[1] for count in counts if count and _number(count[1])), None):
            return text.replace(many[0], f"{number} {many[1]}")
        raise _NotUnderstood

    def _phrases(self, text: str) -> Iterator[_Phrase]:
        # A name can hold a joint, as `Tooth and Nail` does.
        for name in (name.lower() for name in self.others if _JOINT.search(name)):
            text = text.replace(name, "_".join(words_in(name)))
        text = re.sub(r"(\dd\d+) ?\+ ?(\d)", r"\1p\2", text)
        pieces = ["", *_JOINT.split(self._with_commas(text))]
        for joint, piece in zip(pieces[::2], pieces[1::2], strict=True):
            names, words = self.names.split(words_in(piece))
            ways = [word for word in words if word in ("melee", "ranged")]
            # The `one` of `against one target` counts no attacks.
            counted = re.sub(r"\w+ (?:\w+ )?(?:targets?|creatures?)\b", "", " ".join(words))
            if names or words:
                yield _Phrase(
                    next((kind for word, kind in _JOINTS.items() if word in joint), ","),
                    [number for word in counted.split() if (number := _number(word))],
                    names,
                    ways[0] if len(ways) == 1 else "",
                    words,
                )

    def _with_commas(self, text: str) -> str:
        """Some books have lost them, as in `one Bite one Claw and one Tail`."""
        words, counted = text.split(" "), None
        for place, word in enumerate(words):
            if _number(word) and word not in ("once", "twice", "thrice"):
                phrase = " ".join(words[counted:place]) if counted is not None else ","
                is_whole = not _JOINT.search(phrase) and self.names.split(words_in(phrase))[0]
                if is_whole and not re.search(r"\b(?:against|at|on|of|to|for)$", phrase):
                    words[place - 1] += ","
                counted = place
        return " ".join(words)

    def _attacks_named(self, text: str) -> list[str]:
        return [name for it in self._phrases(text) for name in it.names if name in self.attacks]

    def _names_an_attack(self, text: str) -> bool:
        return bool(self._attacks_named(text))

    def _has_attacks(self, steps: list[Step]) -> bool:
        return any(not step.options or set(step.options) & set(self.attacks) for step in steps)

    def _routine(self, text: str) -> None:
        if most := _AT_MOST.search(text):
            self.found.most |= dict.fromkeys(
                self._attacks_named(most[2]), int(_number(most[1]) or 1)
            )
        if once := _ONLY_ONCE.search(text):
            self.found.most |= dict.fromkeys(self._attacks_named(once[1]), 1)
        if _ALL_DIFFERENT.search(text):
            self.found.most |= dict.fromkeys(self.attacks, 1)
        least = _AT_LEAST.search(text)
        for clause in (_AT_MOST, _ONLY_ONCE, _AT_LEAST, _ALL_DIFFERENT):
            text = clause.sub("", text)
        phrases = list(self._phrases(text))
        if cut := next((n for n, it in enumerate(phrases) if n and it.has("if", "while")), 0):
            self.found.left_out.append(re.split(r"\b(?:and|or)\b", text)[-1].strip())
            del phrases[cut:]
        routines = self._alternatives(phrases, is_any_mix="combination" in text)
        if least and routines:
            needed = Step(_number(least[1]) or Fraction(1), self._attacks_named(least[2]))
            routines[0][-1].count -= needed.count
            routines[0].append(needed)

        earlier = self.found.routines
        if not any(map(self._has_attacks, earlier)):
            earlier[:] = routines or earlier
        elif not any(map(self._has_attacks, routines)):
            return
        elif re.search(r"^(?:\w+ )?(?:can )?(?:then|also)\b|\bin addition\b", text):
            earlier[:] = [[*old, *new] for old in earlier for new in routines][: _MOST_ROUTINES + 1]
        else:
            earlier += routines

    def _alternatives(self, phrases: list[_Phrase], is_any_mix: bool) -> list[list[Step]]:
        routines: list[list[Step]] = [[]]
        # The `three attacks` of `three attacks: one with its bite and two with its claws`.
        total: Step | None = None
        previous = None
        for place, phrase in enumerate(phrases):
            if not (step := self._step(phrase)):
                continue
            steps = routines[-1]
            is_open = bool(steps) and not steps[-1].options and not steps[-1].unknown
            if previous and not phrase.stands_alone:
                if phrase.joint != "and" or is_any_mix or is_open:
                    _widen(steps[-1], step)
                    continue
                _share_out(steps[-1], previous, self._has_attacks([step]))
            elif is_open and phrase.joint in ":," and len(steps) == 1 and not total:
                total = steps.pop()
            elif steps and (
                phrase.joint == "or" or (not total and _in_list_of_choices(phrases[place:]))
            ):
                routines.append(steps := [])
            if total and len(routines) == 1:
                step.way = step.way or total.way
            steps.append(step)
            previous = phrase
        if total:
            self._fit_to_total(routines, total.count)
        return [routine for routine in routines if routine]

    def _fit_to_total(self, routines: list[list[Step]], total: Fraction) -> None:
        first, *others = routines
        attacks = sum(step.count for step in first if self._has_attacks([step]))
        if total not in (attacks, sum(step.count for step in first)):
            raise _NotUnderstood
        # In `one bite and one claw or one spear`, the spear stands in for the claw alone.
        for routine in others:
            if len(routine) == 1 and routine[0].count == first[-1].count == 1:
                routine[:0] = first[:-1]

    def _step(self, phrase: _Phrase) -> Step | None:
        """None for a phrase that says nothing of what is done, such as `either`."""
        attacks = list(dict.fromkeys(name for name in phrase.names if name in self.attacks))
        is_variable = phrase.has("per", "each", "equal", "number", "many", "every", "all")
        if len(attacks) > 1 or len(set(phrase.counts)) > 1:
            raise _NotUnderstood
        if is_variable and not phrase.has("turn", "round", "once"):
            raise _NotUnderstood
        if phrase.names:
            return Step(phrase.count, attacks or phrase.names[:1], phrase.way)
        if phrase.has("cast", "casts", "spell", "spells", "cantrip") and not phrase.has("attacks"):
            return Step(phrase.count, ["a spell"])
        is_attack = phrase.has("attack", "attacks", "with") or bool(phrase.way)
        unknown = " ".join(it for it in phrase.words if it not in _FILLER and not _number(it))
        if not unknown:
            is_counted = phrase.counts or phrase.way or (is_attack and phrase.has("a", "an"))
            return Step(phrase.count, [], phrase.way) if is_counted else None
        if is_attack or (phrase.counts and not phrase.has("use", "uses")):
            return Step(phrase.count, [], phrase.way, unknown)
        return Step(phrase.count, [unknown])

    def _swap(self, text: str) -> None:
        verb = _SWAPS.search(text)
        assert verb
        before, after = text[: verb.start()], text[verb.end() :]
        if verb[0].endswith(" of") and self._names_an_attack(before):
            new, old = before, after
        elif verb[0].startswith("substitut") and " for " in after:
            new, _, old = after.partition(" for ")
        elif parts := _OLD_THEN_NEW.fullmatch(after):
            old, new = parts[1] or parts[3] or before, parts[2] or parts[4] or ""
        else:
            return
        olds = list(self._phrases(old))
        for phrase in (it for it in self._phrases(new) if set(it.names) & set(self.attacks)):
            if not olds:
                raise _NotUnderstood
            is_any = not olds[0].counts and olds[0].has("any", "each", "all")
            is_any = is_any or olds[-1].has("more") or (len(olds) > 1 and olds[-1].has("both"))
            is_all = not olds[0].counts and not is_any and olds[0].has("attacks", "both")
            given_up = Step(
                Fraction(0) if is_all else olds[0].count, [n for it in olds for n in it.names]
            )
            taken = Step(phrase.count, phrase.names[:1])
            self.found.swaps.append(Swap(given_up, taken, ANY_NUMBER if is_any else 1))


def _in_list_of_choices(phrases: list[_Phrase]) -> bool:
    """The commas of `two claws, two axes, or two darts` each mean `or`."""
    last = next((phrase for phrase in phrases if phrase.joint != ","), None)
    return last is not None and last.joint == "or" and last.stands_alone


def _widen(step: Step, other: Step) -> None:
    """`two melee or ranged attacks`, `two Claw or Sting attacks`."""
    if other.way != step.way and (other.way or step.options):
        step.way = ""
    if step.unknown or not other.unknown or not step.options:
        step.unknown = other.unknown if not other.options else ""
    step.options += other.options


def _share_out(step: Step, phrase: _Phrase, with_an_attack: bool) -> None:
    """`two attacks with its bite and claws` is one of each."""
    is_shared = (phrase.has("with", "using") and phrase.has("attacks")) or not phrase.names
    if is_shared and with_an_attack and step.count > 1:
        if step.count != 2:
            raise _NotUnderstood
        step.count = Fraction(1)


def _number(word: str) -> Fraction | None:
    if dice := re.fullmatch(r"([1-9])?d([1-9][0-9]?)(?:p([0-9]))?", word):
        return Fraction(int(dice[1] or 1) * (int(dice[2]) + 1), 2) + int(dice[3] or 0)
    if digits := re.fullmatch(r"x?([0-9]{1,2})x?", word):
        return Fraction(digits[1])
    return Fraction(_NUMBERS[word]) if word in _NUMBERS else None
