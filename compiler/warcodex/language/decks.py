"""Decks: all their cards as a pool, a draw from such a pool, and the cards to cut out."""

from dataclasses import replace

from warcodex.diagnostics import Span
from warcodex.language.generated import helper, parameter
from warcodex.language.scope import Definitions
from warcodex.model import formula as f
from warcodex.model import handout as h
from warcodex.model import types as t
from warcodex.model.system import Change, Chart, Requirement, Step
from warcodex.source.scalars import title_from

_ZERO, _ONE = f.Constant(t.NUMBER, 0), f.Constant(t.NUMBER, 1)


def whole_deck(deck: Chart) -> f.Formula:
    card = f.Variable(t.RowOf(deck.name), "_card")
    pool = t.ListOf(card.type, is_pool=True)
    turns = f.Apply(t.ListOf(t.NUMBER), "to", (_ONE, f.Get(t.NUMBER, card, "copies")))
    copies = f.Each(pool, f.Loop("_copy", turns), card)
    rows = f.Rows(t.ListOf(card.type), deck.name)
    return f.Apply(pool, "flatten", (f.Each(t.ListOf(pool), f.Loop(card.name, rows), copies),))


def drawn(count: f.Formula, cards: f.Formula) -> f.Dice:
    pool = t.ListOf(t.item_type(cards.type), is_pool=True)
    return f.Dice(pool, count, _length(cards), cards=cards)


def one_drawn(cards: f.Formula) -> f.Formula:
    return f.Apply(t.item_type(cards.type), "first", (drawn(_ONE, cards),))


def draw_from_state(
    definitions: Definitions, count: f.Formula | None, pile: f.Get, spent: f.Get | None, span: Span
) -> f.Call:
    """A call that takes cards out of a field. If it runs out, the `spent` ones take its place."""
    arguments = {"owner": pile.owner} | ({"other": spent.owner} if spent else {})
    arguments |= {"wanted": count} if count else {}
    inputs = {name: f.Variable(it.type, name) for name, it in arguments.items()}
    places = (it for it in (pile, spent) if it)
    where = "_or_".join(f"{_kind(it)}__{it.name}" for it in places)
    name = f"_draw{'' if count else '_one'}_from_{where}"

    source, wanted = replace(pile, owner=inputs["owner"]), inputs.get("wanted", _ONE)
    first = drawn(wanted, source)
    steps, left = [Step("top", "Top", first, t.Secrecy.PUBLIC, True)], _length(source)
    cards: f.Formula = f.Variable(first.type, "top")
    changes = [Change(None, None, ((source, f.Apply(source.type, "without", (source, cards))),))]
    if spent:
        discards = replace(spent, owner=inputs["other"])
        lacking = f.Apply(t.NUMBER, "-", (wanted, left))
        steps.append(Step("more", "More", drawn(lacking, discards), t.Secrecy.PUBLIC, True))
        more = f.Variable(first.type, "more")
        refilled = f.Apply(source.type, "without", (discards, more))
        emptied = f.Apply(discards.type, "list", ())
        ran_out = f.Apply(t.TRUTH, ">", (lacking, _ZERO))
        changes.append(Change(None, ran_out, ((source, refilled), (discards, emptied))))
        both = f.Apply(t.ListOf(first.type), "list", (cards, more))
        cards = f.Apply(first.type, "flatten", (both,))
        left = f.Apply(t.NUMBER, "+", (left, _length(discards)))
    requires = []
    if not count:
        refusal = f.Words(t.TEXT, ("There is no card left to draw.",))
        requires.append(Requirement(f.Apply(t.TRUTH, ">", (left, _ZERO)), refusal))
        cards = f.Apply(t.item_type(first.type), "first", (cards,))
    definitions.generated[name] = replace(
        helper(name, span, (parameter(it, span) for it in inputs.values())),
        requires=tuple(requires),
        steps=tuple(steps),
        gives=cards,
        changes=tuple(changes),
        changes_state=True,
    )
    return f.Call(cards.type, name, tuple(arguments.items()))


def plain_cards(deck: Chart, span: Span) -> h.Handout:
    """One for each copy of each card: its label, its text and its other columns."""
    card, nothing = f.Variable(t.RowOf(deck.name), "card"), f.Words(t.TEXT, ())
    cells = {it.name: f.Words(t.TEXT, (f.Get(it.type, card, it.name),)) for it in deck.columns}
    stats = tuple(
        h.Entry(f.Words(t.TEXT, (title_from(name),)), value, nothing, None, None)
        for name, value in cells.items()
        if name not in ("label", "text", "copies")
    )
    contents: list[h.Content] = [h.Stats(stats)] if stats else []
    contents += [h.Prose(cells["text"])] if "text" in cells else []
    blocks = tuple(h.Block(nothing, it, nothing, True, None) for it in contents)
    title, subtitle = f.Words(t.TEXT, (card,)), f.Words(t.TEXT, (deck.title,))
    loop = f.Loop(card.name, whole_deck(deck))
    return h.Handout(f"deck-{deck.name}", span, title, subtitle, blocks, loop, None)


def _length(cards: f.Formula) -> f.Formula:
    return f.Apply(t.NUMBER, "length", (cards,))


def _kind(field: f.Get) -> str:
    assert isinstance(field.owner.type, t.UnitOf)
    return field.owner.type.kind
