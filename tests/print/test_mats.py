from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from support import here, write
from warcodex.verify.print import verify
from warcodex.verify.scope import Scope


def entries(mat):
    return [" ".join(entry.get_text(" ").split()) for entry in mat.select("[data-entry]")]


@pytest.mark.parametrize(
    ("system", "options", "mats", "places", "says"),
    [
        ("rules-of-war", "{sides: 10, target: 8}", 2, range(1, 21), "Successes 8 or more"),
        ("battle-fronts", "{}", 1, [*range(10)] * 2, "Your order face down"),
    ],
)
def test_a_mat_has_its_places_and_is_verified(printed, system, options, mats, places, says):
    write("warcodex.yaml", f"options: {{{system}: {options}}}")
    write("more.yaml", f"extends: {system}")
    campaign = printed("more.yaml")
    file = Path(f"print/mats/{system}.html")
    found = BeautifulSoup(file.read_bytes(), "html.parser").select("[data-page]")
    assert len(found) == mats
    assert [int(text) for text in entries(found[0]) if text.isdigit()] == list(places)
    assert says in entries(found[-1])
    file.write_bytes(file.read_bytes().replace(b">7<", b">8<"))
    failed = [
        report.file
        for report in verify(campaign, here(), Scope(files=("print",)))
        if report.differences
    ]
    assert failed == [file.as_posix()]
