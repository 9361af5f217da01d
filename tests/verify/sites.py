"""Finds the places in a built file's text where a mutant can be made, by kind of change."""

import re
from functools import cache
from typing import NamedTuple

from warcodex.assets import linked_script

NUMBER, COMPARISON, DIE = "numbers", "comparisons", "die sizes"
TABLE, OPTION, CELL = "table ranges and weights", "query options", "printed cells"
KINDS = (NUMBER, COMPARISON, DIE, TABLE, OPTION, CELL)
# The main modules of the JavaScript that is copied into every build, whatever its rules.
RUNTIME_ENTRIES = (
    "engine/runtime.js",
    "foundry/controller.js",
    "foundry/module.js",
    "foundry/self-test.js",
    "foundry/start.js",
    "roll20/start.js",
    "screen/controller.js",
    "screen/television.js",
)

_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_OTHER_COMPARISONS = {
    "<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="],
    "===": ["!=="], "!==": ["==="], "Math.min": ["Math.max"], "Math.max": ["Math.min"],
}  # fmt: skip
_JAVASCRIPT = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|(?:(?<=[(,=:&|?] )|(?<=[(!])|(?<=  )|(?<=return ))/(?:\\.|\[(?:\\.|[^]\\])*\]|[^/\n[\\])+/"
    r"|(?P<comparison>(?<= )(?:[<>]=?|[!=]==)(?= )|Math\.m(?:in|ax))"
    r"|(?P<number>(?<![\w.])\d+(?![\w.]))|(?P<mark>[`{}])"
)
_TEMPLATE_TEXT = re.compile(r"(?:\\.|\$(?!\{)|[^`\\$])*(`|\$\{)", re.DOTALL)
_SIDES = re.compile(r"(?:run\.die\(|run\.dice\((?:[^()]|\([^()]*\))*, )(\d+)\)")
_QUERY = re.compile(r"\?\{[^}]*\}")
_FORMULA = re.compile(r"\[\[|\]\]|(?P<die>(?<=d)\d+)|(?P<number>\d+)|(?P<comparison>[<>]|k[hl])")
# A sum in words: a figure beside a sign, or how two rows compare.
_IN_WORDS = re.compile(
    r"(?<=[(=])(?P<before>\d+)(?= [+−×÷] )"
    r"|(?:(?<=[+−×÷] )|(?<=at most )|(?<=at least ))(?P<after>\d+)"
    r"|(?<=” is )(?:more than|less than|at least|at most)|(?<=”, )at (?:least|most)"
)
_OTHER_WORDS = {
    "more than": "at least", "less than": "at most", "at least": "at most", "at most": "at least",
}  # fmt: skip
_CELL = re.compile(r"<(\w+)[^<>]* data-(value|note|mark|total|every|weight)\b[^<>]*>([^<]*)")


class Site(NamedTuple):
    kind: str
    start: int
    end: int
    replacements: list[str]


def in_javascript(text, with_runtime=False):
    """Comments and quoted text are left alone."""
    sides = {found.start(1) for found in _SIDES.finditer(text)}
    for token in _code(text):
        if not with_runtime and _line_at(text, token.start()) in _runtime_lines():
            continue
        kind = COMPARISON if token["comparison"] else DIE if token.start() in sides else NUMBER
        others = _other_dice if kind == DIE else _neighbours
        yield Site(kind, *token.span(), _OTHER_COMPARISONS.get(token[0]) or others(token[0]))


def in_chat_macro(text):
    for query in _QUERY.finditer(text):
        if changed := _other_queries(query[0]):
            yield Site(OPTION, *query.span(), changed)
    blanked, depth = _QUERY.sub(lambda query: " " * len(query[0]), text), 0
    for words in _IN_WORDS.finditer(blanked):
        if "“" in blanked[blanked.rfind("{{", 0, words.start()) : blanked.find("}}", words.end())]:
            kind = NUMBER if words.lastgroup else COMPARISON
            others = _neighbours(words[0]) if words.lastgroup else [_OTHER_WORDS[words[0]]]
            yield Site(kind, *words.span(), others)
    for token in _FORMULA.finditer(blanked):
        depth += {"[[": 1, "]]": -1}.get(token[0], 0)
        is_thrown = _line_at(blanked, token.start()).startswith(("/roll", "/gmroll"))
        if not token.lastgroup or not (depth or is_thrown):
            continue
        if token["die"]:
            yield Site(DIE, *token.span(), _other_dice(token[0]))
        elif token["number"]:
            yield Site(NUMBER, *token.span(), _neighbours(token[0]))
        else:
            yield Site(
                COMPARISON, *token.span(), [token[0].translate(str.maketrans("<>hl", "><lh"))]
            )


def in_table_export(text):
    for weight in re.finditer(r"--(\d+) --$", text, re.MULTILINE):
        yield Site(TABLE, *weight.span(1), _neighbours(weight[1], least=1))


def in_roll_table(text):
    """A Foundry table or one of its results, as JSON."""
    for part in re.finditer(r'"range": \[[^\]]*\]|"weight": \d+', text):
        yield from _figures(TABLE, part, 0)
    for formula in re.finditer(r'"formula": "\d+d(\d+)"', text):
        yield Site(DIE, *formula.span(1), _other_dice(formula[1]))


def in_html(text):
    for cell in _CELL.finditer(text):
        yield from _figures(TABLE if cell[2] == "weight" else CELL, cell, 3)
    for row in re.finditer(r"<tr data-row[^<>]*>\s*<t[dh][^<>]*>([^<]*)", text):
        yield from _figures(TABLE, row, 1)
    for script in re.finditer(r"<script>(.*?)</script>", text, re.DOTALL):
        if "Runtime" in script[1]:
            for site in in_javascript(script[1]):
                shift = script.start(1)
                yield site._replace(start=site.start + shift, end=site.end + shift)


def _figures(kind, found, group):
    # A weight of 0 would not be a table at all.
    least = int(kind == TABLE)
    for figure in re.finditer(r"&#?\w+;|(\d+)", found[group]):
        if figure[1]:
            start = found.start(group) + figure.start()
            yield Site(kind, start, start + len(figure[1]), _neighbours(figure[1], least))


def _code(text):
    """The numbers and comparisons of a script, with those in the holes of its templates."""
    at, braces = 0, []
    while token := _JAVASCRIPT.search(text, at):
        at = token.end()
        if token[0] == "{":
            braces.append("{")
        elif token[0] == "`" or (token[0] == "}" and braces.pop() == "${"):
            rest = _TEMPLATE_TEXT.match(text, at)
            at = rest.end()
            braces += ["${"] if rest[1] == "${" else []
        elif token["comparison"] or token["number"]:
            yield token


def _line_at(text, place):
    end = text.find("\n", place)
    return text[text.rfind("\n", 0, place) + 1 : end if end >= 0 else None].strip()


@cache
def _runtime_lines():
    return {line.strip() for it in RUNTIME_ENTRIES for line in linked_script(it).splitlines()}


def _neighbours(number, least=0):
    return [str(it) for it in (int(number) - 1, int(number) + 1) if it >= least]


def _other_dice(sides):
    smaller, larger = (
        [it for it in _DICE if it < int(sides)],
        [it for it in _DICE if it > int(sides)],
    )
    return [str(it) for it in (*smaller[-1:], *larger[:1])]


def _other_queries(query):
    """With its default changed, an answer dropped, or the values of two answers exchanged.

    A value that is packed figures and then a name keeps its name.
    """
    prompt, *answers = query[2:-1].split("|")
    lists = []
    if len(answers) == 1 and answers[0].isdigit():
        lists += [[it] for it in _neighbours(answers[0])]
    pairs = [(it.partition(",")[0], it.partition(",")[2] or it) for it in answers]
    names = ["".join(value.partition("[)")[1:]) for _, value in pairs]
    pairs = [(label, value.partition("[)")[0]) for label, value in pairs]
    for place in range(len(answers) if len(answers) > 1 else 0):
        lists.append(answers[:place] + answers[place + 1 :])
        (label, value), (other_label, other_value) = pairs[place - 1], pairs[place]
        if value != other_value:
            swapped = list(answers)
            swapped[place - 1] = f"{label},{other_value}{names[place - 1]}"
            swapped[place] = f"{other_label},{value}{names[place]}"
            lists.append(swapped)
    return ["?{" + "|".join([prompt, *it]) + "}" for it in lists]
