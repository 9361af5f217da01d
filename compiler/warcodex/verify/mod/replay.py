"""Plays a scenario through the Mod, by its buttons and by token bars."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from warcodex.model.system import System
from warcodex.verify.battles import Move, Scenario, compare
from warcodex.verify.mod import messages
from warcodex.verify.mod.mock_host import PLAYER, Button, Game, Reply, typed
from warcodex.verify.report import FileReport, Unreadable

_RUNS = ("do", "form")
# Of a form's answers, so many are given by its buttons. Those before them are typed.
_PRESSES = 2
# The state is compared after every move, and the panels at least this often.
_LOOK_EVERY = 6


def check_scenario(report: FileReport, game: Game, scenario: Scenario) -> None:
    seen = _Replay(game, scenario.ruleset.system).observed(scenario.moves)
    compare(report, replace(scenario, moves=tuple(map(_as_chat_shows, scenario.moves))), seen)


def _as_chat_shows(move: Move) -> Move:
    texts = ("panel", "cards", "reminder", "results", "phase")
    shown = {name: messages.as_chat_shows(getattr(move.after, name)) for name in texts}
    return replace(move, after=replace(move.after, **shown))


class _Replay:
    def __init__(self, game: Game, system: System) -> None:
        self.game = game
        self.system = system
        # Each action is asked for by its buttons once. After that its whole command is typed.
        self.pressed: set[str] = set()
        # A token's id is the key of the unit that it stands for.
        self.tokens: set[str] = set()
        game.do("begin")
        self.reply = game.say(typed("menu", system.id))
        # The latest reply that has a button for each legal action.
        self.buttons = self.reply

    def observed(self, moves: Iterable[Move]) -> Iterator[dict[str, Any]]:
        try:
            for place, move in enumerate(moves):
                is_due = move.verb == "reload" or move.after.is_over or place % _LOOK_EVERY == 0
                yield self.play(move) | (self.look(move) if is_due and move.after.battle else {})
        except Unreadable as error:
            yield {"error": str(error)}

    def play(self, move: Move) -> dict[str, Any]:
        seen: dict[str, Any] = {}
        if move.after.refusal:
            reply = self._act(move)
            _expect("the refusal", [messages.plain(move.after.refusal)], reply.texts("problem"))
            _expect("who is told of a refusal", ["gm"], [it.to for it in reply.messages])
        elif move.verb in ("act", "apply"):
            reply = self._act(move) if move.verb == "act" else self._press("apply", move.name)
            seen["cards"] = messages.cards_in(reply)
            seen["menu"] = messages.actions_in(reply, self.system, move.after.titles)
            seen["reminder"] = "".join(reply.texts("reminder"))
            self._check_offers(move, reply)
            self.buttons = self.reply = reply
        elif move.verb == "edit":
            self._link(move.name)
            reply = self.game.do("editBar", move.name, "bar1_value", move.answers[0][1])
        elif move.verb == "undo":
            reply = self._press("undo")
            for message in reply.messages[:-1]:
                messages.only(message, {"title", "undone"})
            seen["menu"] = messages.actions_in(reply, self.system, move.after.titles)
            self.buttons = reply
        elif move.save:
            self.game.resume(move.save)
            self.tokens.clear()
            reply = self.buttons = self.game.say("!warcodex")
            seen["menu"] = messages.actions_in(reply, self.system, move.after.titles)
        else:
            reply = self.game.do("restart")
        _expect("the dice rolled", [sides for sides, _ in move.dice], reply.sides)
        self._check_bars(move)
        return {**reply.saves.get(self.system.id, {"battle": None}), **seen}

    def look(self, move: Move) -> dict[str, Any]:
        public = messages.public_panel_in(self.game.say("!warcodex", who=PLAYER))
        menu = self.buttons = self.game.say("!warcodex")
        _expect("who sees the menu", ["gm"], [it.to for it in menu.messages])
        _expect("the menu's warning", [], menu.texts("problem"))
        is_over = "The battle is over" in menu.texts("heading")
        can_start = any(menu.button(it, self.system.id, move.after.battle or "") for it in _RUNS)
        _expect("another battle is offered", is_over, can_start)
        if link := menu.button("link"):
            in_view = {it.words[2] for it in menu.buttons if it.words[0] == "edit"}
            for key in link.choices() if link.queries else ():
                if key in in_view:
                    self._link(key)
        return {
            "menu": messages.actions_in(menu, self.system, move.after.titles),
            "is_over": is_over,
            "phase": "".join(menu.texts("phase")),
            "panel": {"public": public, "gm": messages.panel_in(menu.messages[0])},
            "reminder": "".join(menu.texts("reminder")),
            "results": list(zip(menu.texts("result"), menu.texts("outcome"), strict=False)),
        }

    def _act(self, move: Move) -> Reply:
        id, faces = self.system.id, move.faces
        if move.name in self.pressed:
            return self.game.say(typed("do", id, move.name, answers=move.answers), faces)
        self.pressed.add(move.name)
        go, answers = self.buttons.button("do", id, move.name), dict(move.answers)
        if not go or not answers.keys() <= go.queries.keys():
            form = self.game.say(typed("form", id, move.name, answers=move.answers[:-_PRESSES]))
            for name, text in move.answers[-_PRESSES:]:
                # A control that has one choice, or that is already blank, need not be pressed.
                if button := next((it for it in form.buttons if name in it.queries), None):
                    form = self.game.say(button.pressed({name: text}))
            go, answers = _found(form.button("do", id, move.name), "Go"), {}
        if len(self.pressed) <= 2:
            self._try_as_player(go.pressed(answers))
        return self.game.say(go.pressed(answers), faces)

    def _try_as_player(self, line: str) -> None:
        before, refusal = self.game.job("state"), self.game.say(line, who=PLAYER)
        _expect("a player's command is refused", True, bool(refusal.texts("problem")))
        _expect("a player's command changes nothing", True, before == self.game.job("state"))
        for message in refusal.messages:
            messages.only(message, {"title", "problem"})

    def _press(self, verb: str, *words: str) -> Reply:
        card = self.reply if words else self.buttons
        return self.game.say(_found(card.button(verb, self.system.id, *words), verb).pressed({}))

    def _check_offers(self, move: Move, reply: Reply) -> None:
        offered = move.after.offers.items()
        offers = [(id, messages.plain(f"{it.name}: {it.damage} {it.type}")) for id, it in offered]
        _expect("the offers", offers, messages.offers_in(reply))
        # Each can be applied whole, halved, or as typed, which starts at the whole.
        amounts = [
            typed("apply", self.system.id, id, answers=answers)
            for id, (_, _, damage, _) in offered
            for answers in ([], [("damage", str(damage // 2))], [("damage", str(damage))])
        ]
        pressed = [it.pressed({}) for it in reply.buttons if it.words[0] == "apply"]
        _expect("the offers' buttons", amounts, pressed)

    def _link(self, key: str) -> None:
        if key not in self.tokens:
            self.tokens.add(key)
            self.game.do("put", "graphic", {"_id": key})
            self.game.say(typed("link", self.system.id, key), selected=[key])

    def _check_bars(self, move: Move) -> None:
        for token in self.game.objects("graphic") if self.tokens else ():
            if (key := token["_id"]) in self.tokens and key in move.after.bars:
                bar = ["" if it is None else str(it) for it in move.after.bars[key]]
                _expect(f"the bar of {key}", bar, [token["bar1_value"], token["bar1_max"]])


def _found(button: Button | None, what: str) -> Button:
    if not button:
        raise Unreadable(f"there is no button for {what}")
    return button


def _expect(what: str, expected: object, found: object) -> None:
    if expected != found:
        raise Unreadable(f"{what}: the rules give {expected}, and the script {found}")
