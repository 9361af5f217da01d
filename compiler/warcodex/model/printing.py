"""How a campaign's pages look, and what they are printed on."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from warcodex.diagnostics import Span


@dataclass(frozen=True)
class Picture:
    media_type: str
    data: bytes = field(repr=False)

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"


@dataclass(frozen=True)
class Template:
    """One of the GM's own. `file` is its path as a message shows it."""

    file: str
    text: str

    def span(self, line: int) -> Span:
        lines = tuple(self.text.split("\n"))
        return Span(self.file, line, 1, len("".join(lines[line - 1 : line])), lines)


@dataclass(frozen=True)
class Printing:
    """`schemas/campaign.schema.json` lists the choices for the first four."""

    paper: str = "letter"
    theme: str = "colour"
    card_size: str = "poker"
    card_backs: str = "none"
    # In millimetres to the right and down, as one looks at the back of a sheet.
    back_offset: tuple[Decimal, Decimal] = (Decimal(0), Decimal(0))
    css: str = ""
    # By file name.
    templates: Mapping[str, Template] = field(default_factory=dict)
    # By unit id.
    pictures: Mapping[str, Picture] = field(default_factory=dict)
