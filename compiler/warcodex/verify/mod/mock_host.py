"""A mock Roll20 game with the Mod in it, played as a person would: by typing and pressing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from warcodex.verify.report import Unreadable
from warcodex.verify.v8 import Sandbox, open_sandbox

GM, PLAYER = "gm", "player"
# What a query answers is the control that is named before it, if one is.
_QUERY = re.compile(r"(?:--(\S+) )?\?\{([^{}]*)\}")
# A colon makes a browser take a button for a link.
_ACTED_ON = re.compile(r'[{}#:"&]|\[\[')


class Button(NamedTuple):
    command: str
    label: str

    @property
    def words(self) -> list[str]:
        """Its verb, its system, and what it acts on."""
        words = _QUERY.sub("", self.command).split(" --")[0].split()[1:]
        return [*map(_unescaped, words), "", "", ""]

    @property
    def queries(self) -> dict[str, list[str]]:
        """The prompt and then the options, by the name of the control."""
        return {name: inside.split("|") for name, inside in _QUERY.findall(self.command)}

    def choices(self, control: str = "") -> dict[str, str]:
        """The label of each value in a dropdown."""
        pairs = (option.partition(",") for option in self.queries[control][1:])
        return {_unescaped(value).strip(): label for label, _, value in pairs}

    def pressed(self, answers: Mapping[str, str]) -> str:
        """The line that chat sends. A query with no answer here is left as it opens."""
        insides = [inside for _, inside in _QUERY.findall(self.command)]
        prompts = {inside.split("|")[0] for inside in insides}
        is_acted_on = _ACTED_ON.search(" ".join([_QUERY.sub("", self.command), *insides]))
        if is_acted_on or len(prompts) < len(insides) or not self.command.startswith("!warcodex"):
            raise Unreadable(f"chat would misread the button {self.command}")

        def answer(query: re.Match[str]) -> str:
            name, options = query[1] or "", query[2].split("|")[1:]
            text = answers.get(name, "".join(options[:1]))
            if len(options) > 1:
                choices = list(self.choices(name))
                if name in answers and text not in choices:
                    raise Unreadable(f"the button “{self.label}” does not offer {text}")
                text = escaped((text if name in answers else choices[0]) or " ")
            return f"--{name} {text}" if name else text

        return _QUERY.sub(answer, self.command)


@dataclass(frozen=True)
class Message:
    # "all", "gm", or a player's name.
    to: str
    parts: list[tuple[str, str]]
    buttons: list[Button]
    # The text that is in no part and no button.
    loose: str
    sent: str

    def texts(self, part: str) -> list[str]:
        return [text for name, text in self.parts if name == part]


@dataclass(frozen=True)
class Reply:
    messages: list[Message]
    # Of each die rolled.
    sides: list[int]
    # The `battle` and `units` of each system's save.
    saves: Mapping[str, Mapping[str, Any]]

    @property
    def buttons(self) -> list[Button]:
        return [button for message in self.messages for button in message.buttons]

    def texts(self, part: str) -> list[str]:
        return [text for message in self.messages for text in message.texts(part)]

    def button(self, *words: str) -> Button | None:
        return next((it for it in self.buttons if it.words[: len(words)] == list(words)), None)


def escaped(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_+-]|-(?=-)", lambda mark: f"~{ord(mark[0]):x}~", text)


def _unescaped(text: str) -> str:
    return re.sub(r"~([0-9a-f]{1,5})~", lambda code: chr(int(code[1], 16)), text)


def typed(*words: str, answers: Sequence[tuple[str, str]] = ()) -> str:
    given = (f"--{name} {escaped(text)}" for name, text in answers)
    return " ".join(["!warcodex", *map(escaped, words), *given])


class Game:
    """A script that cannot be run, or does what Roll20 would not allow, raises `Unreadable`."""

    def __init__(self, sandbox: Sandbox, script: str, keeps_html: bool) -> None:
        self.job = sandbox.job
        self._keeps_html = keeps_html
        self.job("load", script)
        self.do("begin")

    def do(self, action: str, *parameters: object) -> Reply:
        """mock.js lists the actions."""
        seen = self.job("play", action, self._keeps_html, *parameters)
        if faults := seen["faults"] + seen["logged"]:
            raise Unreadable(f"the script fails: {faults[0].splitlines()[0]}")
        messages = [
            Message(
                it["to"],
                [(part, " ".join(text.split())) for part, text in it["parts"]],
                [Button(*pair) for pair in it["buttons"]],
                it["loose"],
                it["sent"],
            )
            for it in seen["messages"]
        ]
        return Reply(messages, seen["sides"], seen["saves"])

    def say(
        self,
        content: str,
        dice: Sequence[int] = (),
        who: str = GM,
        selected: Sequence[str] = (),
        inline_rolls: Sequence[int] = (),
    ) -> Reply:
        message = {"content": content, "playerid": who, "selected": selected, "dice": dice}
        return self.do("say", message | {"inlinerolls": inline_rolls})

    def resume(self, save: Mapping[str, Any]) -> None:
        """Leaves the game with this save, and with no links."""
        store = {"format": 1, "bar": 1, "system": save["system"], "links": {}, "installed": {}}
        self.do("store", store | {"saves": {save["system"]: save}})

    def objects(self, type_: str) -> list[dict[str, Any]]:
        return list(self.job("objects", type_))


@contextmanager
def open_game(script: str, keeps_html: bool = False) -> Iterator[Game]:
    with open_sandbox("roll20/mock.js") as sandbox:
        yield Game(sandbox, script, keeps_html)
