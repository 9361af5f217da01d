"""A unit's picture, from its file to the pages."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import ExifTags, Image

from support import HORDE, here, load, write
from warcodex.diagnostics import SourceError
from warcodex.verify.print import verify
from warcodex.verify.scope import Scope

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(autouse=True)
def campaign_folder(in_an_empty_folder):
    write("warcodex.yaml", "")
    army("horde", r"art\banner")
    Path("units/art").mkdir()


def army(id, picture):
    write(f"units/{id}.yaml", f"picture: {picture}\n{HORDE.replace('Horde of Berserkers', id)}")


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def noise(mode, size):
    return Image.frombytes(mode, size, Random(1).randbytes(len(mode) * size[0] * size[1]))


def embedded(page):
    html = Path(f"print/{page}.html").read_text(encoding="utf-8")
    return [b64decode(data) for data in re.findall(r'"data:image/\w+;base64,(.*?)"', html)]


@pytest.fixture
def on_the_sheet(printed):
    def on_the_sheet(data):
        Path("units/art/banner").write_bytes(data)
        printed()
        (picture,) = embedded("horde")
        return picture, Image.open(BytesIO(picture))

    return on_the_sheet


def test_a_photograph_is_scaled_turned_upright_and_tells_nobody_where_it_was_taken(on_the_sheet):
    photograph = Image.new("RGB", (4000, 3000), BLUE)
    photograph.paste(RED, (0, 0, 2000, 3000))
    exif = Image.Exif()
    # A quarter turn clockwise, which brings the left side to the top.
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "my house"}
    data = saved(photograph, "jpeg", exif=exif, comment="my house", xmp=b"my house")
    assert data.count(b"my house") == 3
    picture, image = on_the_sheet(data.ljust(12_000_000, b"\0"))
    assert (image.format, image.size, dict(image.getexif())) == ("JPEG", (900, 1200), {})
    assert b"my house" not in picture
    assert image.getpixel((800, 100)) == pytest.approx(RED, abs=3)
    assert image.getpixel((100, 1100)) == pytest.approx(BLUE, abs=3)


@pytest.mark.parametrize("format", ["png", "gif", "webp"])
def test_a_drawing_keeps_its_transparency_and_every_pixel(on_the_sheet, format):
    drawing = Image.new("RGBA", (30, 20), (0, 0, 0, 0))
    drawing.putpixel((3, 4), RED)
    _, image = on_the_sheet(saved(drawing, format, lossless=True))
    assert image.size == (30, 20)
    assert (image.getpixel((3, 4)), image.getpixel((4, 4))[3]) == ((*RED, 255), 0)


def test_a_painting_is_made_small_and_keeps_its_transparency(on_the_sheet):
    painting = noise("RGB", (400, 400)).convert("RGBA")
    painting.paste((0, 0, 0, 0), (0, 0, 10, 10))
    picture, image = on_the_sheet(data := saved(painting, "png"))
    assert len(picture) < len(data) / 3
    assert (image.getpixel((5, 5))[3], image.getpixel((50, 50))[3]) == (0, 255)


@pytest.mark.parametrize(
    ("mode", "colour", "format"), [("I;16", 128 * 257, "png"), ("CMYK", (0, 0, 0, 127), "jpeg")]
)
def test_a_scan_in_mid_grey_stays_so(on_the_sheet, mode, colour, format):
    _, image = on_the_sheet(saved(Image.new(mode, (8, 8), colour), format))
    assert image.getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=2)


def test_a_shared_picture_is_embedded_once_and_shown_on_every_back(printed, browser):
    army("second", "art/banner")
    army("third", "art/other")
    Image.new("RGB", (7, 7)).save("units/art/banner", "png")
    Image.new("RGB", (9, 9)).save("units/art/other", "png")
    printed(card_backs="fold")
    assert len(embedded("cards")) == 2
    tab = browser.new_page()
    tab.goto(Path("print/cards.html").resolve().as_uri())
    tab.evaluate("laidOut")
    widths = tab.locator(".back:has(img)").evaluate_all(
        """(backs) => Promise.all(backs.map(async (back) => {
          const [image, name] = back.firstElementChild.children;
          await image.decode();
          return [name.textContent, image.naturalWidth];
        }))"""
    )
    assert dict(widths) == {"horde": 7, "second": 7, "third": 9}


def test_verify_notices_another_picture(printed):
    Image.new("RGB", (7, 7)).save("units/art/banner", "png")
    campaign, sheet = printed(), Path("print/horde.html")

    def failed():
        reports = verify(campaign, here(), Scope(files=("print/horde.html",)))
        return [report.file for report in reports if report.differences]

    assert failed() == []
    sheet.write_bytes(sheet.read_bytes().replace(b"iVBO", b"AAAA"))
    assert failed() == ["print/horde.html"]


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"Hello", "is not a PNG"),
        (lambda: saved(Image.new("RGB", (8, 8)), "tiff"), "is not a PNG"),
        (lambda: saved(noise("RGB", (99, 99)), "jpeg")[:2000], "damaged"),
        (lambda: saved(noise("RGB", (99, 99)), "png")[:2000], "damaged"),
        (lambda: saved(Image.new("1", (8000, 8000)), "png"), "limit of 50,000,000 pixels"),
        (lambda: b"GIF89a" + b"\xff" * 4 + saved(Image.new("1", (1, 1)), "gif")[10:], "pixels"),
        (lambda: bytes(50_000_001), "limit of 50,000,000 bytes"),
    ],
)
def test_a_file_that_is_no_usable_picture_is_pointed_at(make, says):
    Path("units/art/banner").write_bytes(make())
    with pytest.raises(SourceError, match=rf"^units.horde.yaml:1:10: .*{says}"):
        load()


@pytest.mark.parametrize(
    ("picture", "says"),
    [
        ("none.png", "There is no file units.none.png"),
        (".", "There is no file"),
        ("x" * 300, "cannot be read|There is no file"),
        ("https://example.invalid/a.png", "web address"),
    ],
)
def test_a_picture_that_is_not_there_is_pointed_at(picture, says):
    army("horde", picture)
    with pytest.raises(SourceError, match=rf"^units.horde.yaml:1:10: .*({says})"):
        load()
