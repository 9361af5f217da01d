"""Checks a whole system, from its first file and the files that extend it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from warcodex.diagnostics import Diagnostic, Faults, SourceError, fault, quoted
from warcodex.language.amendments import Amender
from warcodex.language.charts import Kind, check_chart
from warcodex.language.decks import plain_cards
from warcodex.language.examples import check_example
from warcodex.language.fields import check_given
from warcodex.language.formulas import check_words
from warcodex.language.generated import table_macro
from warcodex.language.handouts import check_cards, check_handout
from warcodex.language.procedures import check_procedure
from warcodex.language.row_words import check_row_words
from warcodex.language.scope import Definitions, Scope, Section, refuse_reserved, refuse_unknown
from warcodex.language.units import check_battle, check_kind, check_unit_fields
from warcodex.model.formula import Constant, Words
from warcodex.model.handout import Handout
from warcodex.model.stamp import digest
from warcodex.model.system import Chart, Field, Option, System
from warcodex.model.types import RowOf, item_type
from warcodex.source.nodes import Block, Node, Scalar, as_block, plain
from warcodex.source.reader import add_pair
from warcodex.source.scalars import read_words, title_from, words_at

_CHARTS: dict[str, Kind] = {"charts": "chart", "tables": "table", "dice": "die", "decks": "deck"}


def check_system(root: Block, parts: list[Block]) -> System:
    amender = Amender([root, *parts])
    amender.apply()
    try:
        return _SystemChecker(amender.files, amender.changes).check()
    except SourceError as error:
        # A fault in a rule that was sound before would not lead the GM to their own file.
        places = list(amender.changed_at.values())
        if places and not {it.file for it in places} & {it.file for it in error.diagnostics}:
            help = "Replace or remove what uses it too."
            cause = Diagnostic("rule", "The house rules here break another rule.", places[0], help)
            raise SourceError(cause, *error.diagnostics) from None
        raise


class _SystemChecker:
    def __init__(self, files: list[Block], changes: list[str]) -> None:
        self.root, self.files, self.changes = files[0], files, changes
        self.faults = faults = Faults()
        # A type can name any of these, so they share one set of names.
        self.merged("types", "units", "battles", *_CHARTS, "procedures")
        self.definitions = defs = Definitions()
        section = partial(Section, faults=faults, nesting=defs.nesting)
        defs.types = self.merged("types")
        defs.options = section(self.merged("options"), self.option_field)
        defs.charts = section(self.merged(*_CHARTS), self.chart)
        defs.decks = self.merged("decks")
        defs.wordings = section(defs.charts.written, partial(check_row_words, defs))
        defs.kinds = section(self.merged("units", "battles"), partial(check_unit_fields, defs))
        defs.procedures = section(self.merged("procedures"), partial(check_procedure, defs))
        self.scope = Scope(defs)

    def check(self) -> System:
        definitions, faults, root = self.definitions, self.faults, self.root
        self.check_added_rows()
        options = {name: self.option(field) for name, field in definitions.options.all().items()}
        charts, procedures = self.charts(), definitions.procedures.all()
        kinds, battles = {}, {}
        for key, node in definitions.kinds.written.pairs():
            with faults.noting():
                kinds[key.text] = check_kind(definitions, key, as_block(node))
                if "phases" in as_block(node):
                    battles[key.text] = check_battle(definitions, key, as_block(node))
        cards = check_cards(self.scope, self.merged("cards"), faults)
        cards += tuple(self.deck_cards(charts, cards))
        mats = check_cards(self.scope, self.merged("mats"), faults, "mat")
        rulings, summary, summaries = [], None, Block()
        for node in self.listed("rulings"):
            with faults.noting():
                rulings.append(check_words(self.scope, node))
        for file in (file for file in self.files if "summary" in file):
            with faults.noting():
                # Only one of the files may have it.
                add_pair(summaries, file.keys["summary"], file["summary"])
                summary = check_handout(self.scope, "summary", file.block("summary"))
        faults.stop_if_any()

        examples = []
        for node in self.listed("examples"):
            with faults.noting():
                examples.append(check_example(definitions, battles, as_block(node)))
        faults.stop_if_any()
        id = root.scalar("id").text
        return System(
            id=id,
            digest=digest([plain(file.without("examples")) for file in self.files]),
            name=words_at(root, "name", title_from(id)),
            about=words_at(root, "about"),
            credit=words_at(root, "credit"),
            notices=tuple(map(read_words, self.listed("notices"))),
            starter=words_at(root, "starter"),
            changes=tuple(self.changes),
            options=options,
            rulings=tuple(rulings),
            charts=charts,
            kinds=kinds,
            procedures=procedures | definitions.generated,
            battles=battles,
            summary=summary,
            cards=cards,
            mats=mats,
            examples=tuple(examples),
        )

    def merged(self, *sections: str) -> Block:
        """The definitions in these sections of every file."""
        merged = Block()
        for file in self.files:
            for section in sections:
                for key, node in file.block(section).pairs():
                    with self.faults.noting():
                        _add_definition(merged, key, node)
                        refuse_reserved(key.text, key.span)
        return merged

    def listed(self, section: str) -> list[Node]:
        return [node for file in self.files for node in file.items(section)]

    def chart(self, key: Scalar, node: Node) -> Chart:
        kind = next(
            kind
            for section, kind in _CHARTS.items()
            if any(key.text in file.block(section) for file in self.files)
        )
        added = [row for file in self.files for row in file.block("add_rows").blocks(key.text)]
        return check_chart(self.definitions, kind, key, node, added)

    def charts(self) -> dict[str, Chart]:
        definitions = self.definitions
        charts = definitions.charts.all()
        for name, wordings in definitions.wordings.all().items():
            chart = charts[name] = replace(charts[name], wordings=wordings)
            span = definitions.charts.written.keys[name].span
            if chart.kind == "table" and (macro := table_macro(definitions, chart, span)):
                definitions.generated[name] = macro
        return charts

    def deck_cards(self, charts: dict[str, Chart], own: tuple[Handout, ...]) -> Iterator[Handout]:
        """For each deck that the author has laid out no cards for."""
        laid_out = [item_type(card.loop.source.type) for card in own if card.loop]
        for key, _ in self.definitions.decks.pairs():
            if key.text in charts and RowOf(key.text) not in laid_out:
                yield plain_cards(charts[key.text], key.span)

    def check_added_rows(self) -> None:
        charts = self.definitions.charts
        for file in self.files:
            for key, _ in file.block("add_rows").pairs():
                with self.faults.noting():
                    refuse_unknown(key.text, charts, "There is no chart or table", key.span)

    def option_field(self, key: Scalar, node: Node) -> Field:
        field = check_given(self.scope, key, node)
        match field.default:
            case Constant():
                return field
            case Words(parts=parts) if all(isinstance(part, str) for part in parts):
                return field
        raise fault("wrong-type", "An option's default is one value, not a formula.", key.span)

    def option(self, field: Field) -> Option:
        ruling = words_at(self.definitions.options.written.block(field.name), "ruling")
        if isinstance(field.default, Words):
            default = "".join(map(str, field.default.parts))
        else:
            assert isinstance(field.default, Constant)
            default = field.default.value
        return Option(field, ruling, default, default)


def _add_definition(merged: Block, key: Scalar, node: Node) -> None:
    if key.text in merged and (first := merged.keys[key.text].span).file != key.span.file:
        help = (
            f"It is also at {first}. Rename this or, to take its place, put this under `replace`."
        )
        raise fault("duplicate", f"{quoted(key.text)} is defined twice.", key.span, help)
    add_pair(merged, key, node)
