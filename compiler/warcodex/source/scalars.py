"""Reads numbers, truths and text as people type them."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import TypeVar
from unicodedata import category, combining, normalize

from warcodex import limits
from warcodex.diagnostics import fault, quoted, suggest
from warcodex.source.nodes import Block, Items, Node, Scalar

T = TypeVar("T")

# `1.000` is left out: it is a thousand to some people, and one to others.
_NUMBER = re.compile(r"([-+−–—]?) ?(\d{1,3}(?:[,_ '’\u2009]\d{3}){1,6}|\d{1,20})(?:\.00?)?")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def number_in(text: str) -> int | None:
    if not (match := _NUMBER.fullmatch(text.strip())):
        return None
    size = int(re.sub(r"\D", "", match[2]))
    return size if match[1] in ("", "+") else -size


def truth_in(text: str) -> bool | None:
    return _TRUTHS.get(text.strip().lower())


def one_value(node: Node, wanted: str) -> Scalar:
    if isinstance(node, Block | Items):
        found = "a list" if isinstance(node, Items) else "a block of keys"
        help = "If this is text, put it in double quotes." if wanted == "text" else ""
        raise fault("wrong-type", f"This should be {wanted}, but it is {found}.", node.span, help)
    return node


def read_number(node: Node) -> int:
    text = one_value(node, "a whole number").text
    number = number_in(text)
    if number is None:
        if re.fullmatch(r"\d{1,3}(\.\d{3})+", text):
            help = f"If the dot marks thousands, write `{text.replace('.', '')}`."
        elif re.search(r"\dd\d", text):
            help = "Give one number, such as the average of the roll."
        else:
            help = "Write it in digits, with no fraction and no unit."
        found = quoted(text) if text else "nothing"
        raise fault("wrong-type", f"This should be a whole number, not {found}.", node.span, help)
    if abs(number) > limits.NUMBER:
        raise fault("limit", f"This number is past the limit of {limits.NUMBER:,}.", node.span)
    return number


def read_truth(node: Node) -> bool:
    text = one_value(node, "true or false").text
    truth = truth_in(text)
    if truth is None:
        raise fault("wrong-type", f"This should be true or false, not {quoted(text)}.", node.span)
    return truth


def read_words(node: Node) -> str:
    scalar = one_value(node, "text")
    if scalar.is_cut_short:
        raise fault(
            "cut-short",
            f"YAML takes ` #` as the start of a comment, so this reads as {quoted(scalar.text)}.",
            node.span,
            "Put the whole text in double quotes. For a comment, put two spaces before the `#`.",
        )
    if len(scalar.text) > limits.TEXT_LENGTH:
        message = f"This text is longer than the limit of {limits.TEXT_LENGTH:,} characters."
        raise fault("limit", message, node.span)
    # A quoted scalar can spell out characters that no page or chat message can carry.
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]", " ", scalar.text).strip()


def read_choice(node: Node, choices: Mapping[str, T], aliases: Mapping[str, T] | None = None) -> T:
    """The choice that is named, whatever its letter case and spacing."""
    text = one_value(node, "one of the choices").text
    if text in choices:
        return choices[text]
    spelt = slug(text)
    for name, choice in [*choices.items(), *(aliases or {}).items()]:
        # A slug drops a minus sign, and a number must be met exactly.
        if number_in(name) == number_in(text) and slug(name) == spelt:
            return choice
    help = suggest(text, choices) or "There is nothing to choose from."
    raise fault("bad-value", f"This cannot be {quoted(text)}.", node.span, help)


def words_at(block: Block, key: str, default: str = "") -> str:
    return read_words(block[key]) if key in block else default


def truth_at(block: Block, key: str) -> bool:
    return key in block and read_truth(block[key])


def slug(text: str) -> str:
    """An id that is safe in any file name or macro, and that keeps other alphabets apart.

    Saves and VTTs hold the ids that this gives to files' names, so it must never change.
    """
    letters = "".join(char for char in normalize("NFKD", text.lower()) if not combining(char))
    id = re.sub(r"[^a-z0-9]+", "-", letters).strip("-")
    if not id or len(id) > 60 or any(char.isalnum() and not char.isascii() for char in letters):
        mark = sha256(normalize("NFC", text.lower()).encode(errors="replace")).hexdigest()[:8]
        return f"{id[:50].rstrip('-') or 'unit'}-{mark}"
    return id


def known_word(words: tuple[str, ...], text: str) -> str:
    """The text, or the word that it is but for capitals, accents, spaces and punctuation.

    `knownWord` in web/engine/inputs.js reads a form in the same way.
    """

    def letters(word: str) -> str:
        ignored = r"[ -/:-@\[-`{-~\u2000-\u206f\u0300-\u036f]"
        return re.sub(ignored, "", normalize("NFKD", word).lower()) or word

    alike = (word for word in words if letters(word) == letters(text))
    return text if text in words else next(alike, text)


def id_from(name: str) -> str:
    """The id for a new file, with other alphabets spelt in Latin letters: `orda` for Орда."""
    if name.isascii():
        return slug(name)
    from anyascii import anyascii

    # A soft sign would become an apostrophe, and split its word.
    spelt = (
        re.sub(r"\W", "", anyascii(char)) if category(char)[0] in "LMN" else " "
        for char in normalize("NFKC", name)
    )
    latin = "".join(spelt)
    return slug(latin if latin.strip() else name)


def title_from(name: str) -> str:
    """A label for something whose author gave only a name."""
    words = re.sub(r"[-_]+", " ", name)
    return words[:1].upper() + words[1:]
