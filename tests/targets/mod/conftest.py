from contextlib import ExitStack

import pytest

from support import files_of, load
from warcodex.verify.mod.mock_host import open_game


def script_of(*sources):
    return files_of("roll20", load(*sources))["roll20/mod.js"].decode()


@pytest.fixture(scope="session")
def script():
    return script_of("horde-of-berserkers", "town-guard")


@pytest.fixture
def new_game():
    """Opens a game, on a script or on the script of some sources."""
    with ExitStack() as stack:
        yield lambda *sources, script=None: stack.enter_context(
            open_game(script or script_of(*sources), keeps_html=True)
        )


@pytest.fixture
def rebuilt():
    return script_of


@pytest.fixture
def game(new_game, script):
    return new_game(script=script)


@pytest.fixture
def fight(game):
    """The Horde has a linked token. The wizard has the older kind of sheet."""
    for id, name, hp, width in (("wiz", "Wizard", "30", 70), ("bar", "Barbarian", "80", 140)):
        token = {"_id": id, "name": name, "bar1_value": hp, "width": width, "represents": id}
        game.do("put", "graphic", token)
    game.do("sheet", "wiz", {"attributes": {"ac": "14"}})
    game.do("sheet", "bar", {"items": {"ac": "15"}})
    game.do("put", "graphic", {"_id": "horde", "name": "Horde", "bar1_link": "an attribute"})
    link = game.say("!warcodex").button("link")
    game.say(link.pressed({"": "horde-of-berserkers"}), selected=["horde"])
    game.say("!warcodex do war5e fight", selected=["horde"])
    return game
