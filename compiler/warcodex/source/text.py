"""Turns the bytes of a file into its text."""

import re

from warcodex.diagnostics import Span, fault

# Web pages and word processors slip these in, and nobody can see them.
ODD_SPACE, NO_WIDTH = re.compile("[\u00a0\u202f]"), re.compile("[\u200b\ufeff]")


def read_text(data: bytes, file: str) -> str:
    return NO_WIDTH.sub("", ODD_SPACE.sub(" ", decode(data, file)))


def decode(data: bytes, file: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    sound = data.decode(errors="ignore")
    if len(sound) - len(sound.encode("ascii", "ignore")) >= len(data) - len(sound.encode()):
        # Read in any code page, every other accent in the file would come out wrong.
        message = "This file is UTF-8, but for a damaged character on this line."
        raise fault("not-text", message, Span(file, line), "Type that character again.")
    return data.decode(_encoding(data), errors="replace")


def _encoding(data: bytes) -> str:
    from chardet import EncodingEra, detect_all

    # Our keys are English in every file, and would outvote the few words that tell the language.
    words = b" ".join(word for word in re.split(rb"[\s,;:]+", data) if not word.isascii())
    guesses = detect_all(words, ignore_threshold=True, encoding_era=EncodingEra.MODERN_WEB)
    # A word or two is often a near tie, which goes to the commonest code page.
    best = max(
        guesses, key=lambda it: it["confidence"] * (1.5 if "1252" in str(it["encoding"]) else 1)
    )
    return best["encoding"] or "cp1252"
