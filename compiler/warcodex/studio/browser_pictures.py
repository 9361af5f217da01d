"""Takes the place of `targets/print/pictures.py` in the single file, where the browser scales."""

from warcodex.diagnostics import Span, fault
from warcodex.model.printing import Picture

# By the bytes of its file. The worker adds each picture before any request that could need it.
SCALED: dict[bytes, Picture] = {}


def add_scaled(original: bytes, media_type: str, data: bytes) -> None:
    SCALED[bytes(original)] = Picture(media_type, bytes(data))


def scaled_picture(data: bytes, span: Span) -> Picture:
    if data not in SCALED:
        message = "This file is not a PNG, JPEG, GIF or WebP picture."
        raise fault("wrong-type", message, span, "Save it as one of those.")
    return SCALED[data]
