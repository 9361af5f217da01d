"""What it takes for a mutant that was not caught to be no miss: a reason, and a second opinion."""

import math
import re
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from verify import same_rolls
from warcodex.model.formula import Constant
from warcodex.verify.cases import CaseGenerator

EFFORT = 20

# A pattern for `Mutant.shown`, and why such a change can alter nothing in any chat macro.
PROOFS = {
    r",«0→1»\}>(?!1\b)[1-9]": "The number only pads a group, and is still below the target.",
    r"abs\(\(«0→1»[?@]\{[^}]*\}\)%1\)": "A 1 before a number leaves it as whole as a 0 does.",
    r"\(«0→1»[?@]\{[^}]*\}\)\+(\(0[?@]\{[^}]*\}\)\+)*\[\[1d1cs2cf1": ("No card shows this total."),
}

# The same, for a reason that rests on the rules and so needs a second opinion.
REASONS = {
    r"\(10/\(«10→9»\*\*": "10 over a power of 9 rounds down as it does over a power of 10.",
    r"\.rows, \(\w+\) => (run\.call\([^()]*\)|use, \{ where[^{}]*\})\)"
    r"\.length («>→>=» 0|> «0→1»)": "The list is a chart's, and has several rows.",
    r"flatten\(\[battle\.a, battle\.b\]\)\.length («>→>=» 0|> «0→1»)": (
        "Each side has someone on it."
    ),
    r"by: \(\w+\) => «0→1» - ": "Adding 1 to every rank leaves the order as it was.",
    r"army\.hp > 0\)\) > 1 && [^«]*«>→>=» 0[^&]*arrive:": (
        "The test before it has found two armies standing."
    ),
}


# The same for `RuntimeMutant.shown`, by the module.
RUNTIME_REASONS = {
    "engine/builtins.js": {
        r"text\.length «>→>=» LIMITS": "It only spares a count, which `limit` compares again.",
    },
    "engine/roster.js": {r"decode\(data, copy = «1→0»": "Copy 0 has the key of the first."},
    "engine/run.js": {
        r"indexOf\(a\) «>→>=»": "On a tie the two are the same.",
        r"places\.length «>→>=» 0": "If no die explodes in one round, none can in a later one.",
    },
    "foundry/awards.js": {
        r"Number\(id\) «>→>=»": "No entry is both a start and an award.",
        r"\?\? «0→1»": "The first entry is never an award, since a battle must be started first.",
    },
    "foundry/dialog.js": {
        r"prefix \+ it\.name, depth: «1→2»": "Every depth but 0 is drawn alike.",
        r"label: heading, depth: «": "A heading is drawn alike at any depth.",
    },
    "foundry/placing.js": {
        r"bars\.length \? «2→3»": "There are only two lists.",
        r"tallest( \+ 1|\] = \[0, 0), «0→1»\]": "The token that begins a row is at least 1 tall.",
    },
    "foundry/player.js": {r"drawings = «0→1»": "The numbers need only differ."},
    "foundry/tokens.js": {r"let copy = «1→0»": "Copy 0 has the key of the first."},
    "foundry/trials.js": {
        r"value: «2→3», type": "Half of 3 is 1 too, since it is rounded down.",
        r'"attributes\.hp", -«1→2»': "The trial asks only how the damage came.",
    },
    "roll20/install.js": {r"setTimeout\(resume, «0→1»": "Node takes a delay of 0 for 1."},
    "roll20/sheets.js": {r": «0→1»\) \|\| 1": "The 0 is replaced by 1."},
    "screen/dice.js": {r"let dice = «0→1»": "It exchanges two trials, and all of them must agree."},
    "screen/forms.js": {
        r"waiting\.slice\(«0→1»": "A unit's first control is its name, which is no list.",
        r"minor\.length > «0→1»": "Each control adds two items.",
    },
    "screen/views.js": {r"rest\.length > «0→1»": "A fold has no actions, or three at least."},
    "widgets/lines.js": {r"down «>→>=» 0": "Cards in one row have been passed over."},
}


def reason_in_runtime(mutant):
    reasons = RUNTIME_REASONS.get(mutant.module, {}).items()
    return next((why for pattern, why in reasons if re.search(pattern, mutant.shown())), None)


def proof_for(mutant, campaign):
    """A reason that needs no second opinion."""
    if not mutant.file.startswith("roll20/macros/"):
        return None
    (_, start, end, _), text = mutant.site, mutant.original.text
    if same_rolls.is_same(text, start, end, mutant.replacement, _ranges(mutant, campaign)):
        return "The part of the formula that holds it is the same for every answer."
    return _first_match(PROOFS, mutant)


def _ranges(mutant, campaign):
    """Of what the mutant's macro reads from a sheet."""
    name = Path(mutant.file).stem.removesuffix("-plain").rpartition("-")[2]
    systems = [it.system for it in campaign.rulesets.values() if name in it.system.procedures]
    if len(systems) != 1:
        return {}
    read = systems[0].read_from_targets(procedure := systems[0].procedures[name])
    return {
        "|".join(["target", *read[it.name]]): range(it.low.value, it.high.value + 1)
        for it in procedure.inputs
        if it.name in read and isinstance(it.low, Constant) and isinstance(it.high, Constant)
    }


def _first_match(reasons, mutant):
    shown = mutant.shown(reach=300)
    return next((why for pattern, why in reasons.items() if re.search(pattern, shown)), None)


def reason_for(mutant, reports):
    if mutant.file.startswith("roll20/macros/") and all(it.exhaustive for it in reports):
        return "It has the same odds as the rule for every input."
    if mutant.file == "roll20/self-test.txt":
        return "It is in a trial whose answer stays the same, on every roll."
    return _first_match(REASONS, mutant)


@contextmanager
def another_generator():
    """No shuffling or favoured faces: a number is as likely to be in one octave as in the next."""
    usual = CaseGenerator.__init__

    def start(generator, ruleset, seed):
        usual(generator, ruleset, f"another/{seed}")

    def number(generator, name, numbers):
        random = generator.random
        if random.random() < 0.4:
            return random.choice(numbers)
        place = int(math.exp(random.random() * math.log(len(numbers) + 1))) - 1
        return numbers[place if random.random() < 0.8 else -1 - place]

    def face(generator, sides, bias):
        return generator.random.randint(1, sides)

    with patch.multiple(CaseGenerator, __init__=start, _number=number, _face=face):
        yield
