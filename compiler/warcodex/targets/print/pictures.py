"""Makes a copy of a picture that is as large as print needs, upright, and free of metadata."""

import warnings
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from warcodex import limits
from warcodex.diagnostics import Span, fault
from warcodex.model.printing import Picture

# In pixels. The back of the largest card holds a picture 100 mm tall, so this is 300 to the inch.
_LONGEST_SIDE = 1200
# In bytes. A drawing stays sharp as a PNG, but a painting would be ten times the size.
_LARGEST_PNG = 300_000
# A phone's colour profile is far smaller, and a scanner's can outweigh the picture.
_LARGEST_PROFILE = 10_000


def scaled_picture(data: bytes, span: Span) -> Picture:
    """The same bytes always give the same picture. A fault is reported at `span`."""
    try:
        return _scaled(data)
    except UnidentifiedImageError:
        message = "This file is not a PNG, JPEG, GIF or WebP picture."
        raise fault("wrong-type", message, span, "Save it as one of those.") from None
    except Image.DecompressionBombError:
        message = f"This picture is larger than the limit of {limits.PICTURE_PIXELS:,} pixels."
        raise fault("limit", message, span, "Save a smaller copy.") from None
    # Pillow's decoders have no one kind of error for a damaged file.
    except Exception:
        raise fault("unreadable", "This picture is damaged.", span, "Save it again.") from None


# Units that share a banner share the work.
@lru_cache(maxsize=4)
def _scaled(data: bytes) -> Picture:
    # Pillow warns of large pictures and of odd metadata, and neither matters here.
    with warnings.catch_warnings(action="ignore"):
        original = Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        # A JPEG can be decoded at a fraction of its size. Nothing has been decoded yet.
        original.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
        if original.width * original.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        # Converting 16-bit grey would clip it to white.
        image = original.point(lambda grey: grey / 257) if original.mode == "I;16" else original
        image = image.convert("RGBA" if original.has_transparency_data else "RGB")
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
        ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile") or b""
    is_kept = original.mode in ("RGB", "RGBA") and len(profile) <= _LARGEST_PROFILE
    image.info = {}

    def saved(format: str) -> Picture:
        image.save(file := BytesIO(), format, quality=85, icc_profile=profile if is_kept else b"")
        return Picture(f"image/{format}", file.getvalue())

    if original.format not in ("JPEG", "MPO") and len((png := saved("png")).data) <= _LARGEST_PNG:
        return png
    return saved("webp" if image.mode == "RGBA" else "jpeg")
