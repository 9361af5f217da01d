"""Packed macros, the documents and the mock, judged by the community's typings of Foundry 13."""

import json
import re
import shutil
import subprocess

from support import ROOT, write
from warcodex.verify.foundry.documents import unpack
from warcodex.verify.foundry.mock_host import open_foundry

MODULES = ROOT / "tests" / "node_modules"
OPTIONS = {
    "target": "esnext",
    "module": "esnext",
    "moduleResolution": "bundler",
    "lib": ["esnext", "dom", "dom.iterable"],
    "types": [],
    "paths": {
        "fvtt-types": [f"{MODULES.as_posix()}/fvtt-types/src/index.d.mts"],
        "fvtt-types/configuration": [
            f"{MODULES.as_posix()}/fvtt-types/src/configuration/index.d.mts"
        ],
    },
    "allowJs": True,
    "checkJs": True,
    "noEmit": True,
    "skipLibCheck": True,
    "noImplicitAny": False,
    "useUnknownInCatchVariables": False,
}
PACKS = {
    "macros": ("macros", "Macro"),
    "tables": ("tables", "RollTable"),
    "journals": ("journal", "JournalEntry"),
    "actors-dnd5e": ("actors", "Actor"),
}
# The typings take these numbers only by their names.
CONSTANTS = {
    '"format": 1': "JOURNAL_ENTRY_PAGE_FORMATS.HTML",
    '"default": 0': "DOCUMENT_OWNERSHIP_LEVELS.NONE",
    '"displayName": 30': "TOKEN_DISPLAY_MODES.HOVER",
    '"displayBars": 40': "TOKEN_DISPLAY_MODES.OWNER",
}
# The mock's names that are not a type as they stand.
TYPES = {
    "hooks": "Record<Hooks.HookName, 0>",
    "module": "NonNullable<ReturnType<typeof ourModule>>",
    "typeof DialogV2": "typeof foundry.applications.api.DialogV2",
    "DialogV2.InputConfig": "foundry.applications.api.DialogV2.InputConfig",
}
# These are new in version 14, or are dnd5e's or Dice So Nice's.
UNTYPED = {
    ("typeof ChatMessage", "applyMode"),
    ("Actor", "applyDamage"),
    ('ReadyGame["actors"]', "party"),
    ("ReadyGame", "dice3d"),
    *(("an entry of version 14", it) for it in ("label", "icon", "visible", "onClick")),
}
FAULTS = {
    "bad-call.js": 'export {};\nChatMessage.creat({ content: "" });',
    "bad-table.js": 'export {};\nRollTable.create({ name: "a", rows: [] });',
    "bad-member.ts": 'export type Check = Roll["faces"];',
}


def documents_of(build):
    for pack, (collection, type_) in PACKS.items():
        files = {it.name: it.read_bytes() for it in build.pack_folder(pack).iterdir()}
        yield from ((type_, it) for it in unpack(files, collection).values())
    types = {"macro": "Macro", "panel": "Macro", "table": "RollTable", "actor": "Actor"}
    for file in build.imports.rglob("*.json"):
        type_ = types.get(file.stem.partition("-")[0], "JournalEntry")
        yield type_, json.loads(file.read_text(encoding="utf-8"))


def members_of_the_mock(build):
    """The self-test and one action make an object of every type."""
    with open_foundry() as foundry:
        foundry.install("warcodex", build.script.read_text(encoding="utf-8"))
        for generation in (13, 14):
            foundry.open(game="dnd5e", generation=generation, **build.setting())
            for name in ("Self-test", "Strike"):
                foundry.add_macro(name, build.command(name))
                assert foundry.do("run", name, answers=[["damage", "7"]] * (name == "Strike"))[
                    "messages"
                ]
        foundry.do("round", [2, 1])
        foundry.do("logIn", "ann")
        return foundry.members()


def test_tsc_accepts_every_macro_document_and_member_of_the_mock(horde):
    for place, (type_, document) in enumerate(documents_of(horde)):
        command = document.pop("command", "")
        # What is linked from compiler/web is checked there, with its types.
        if command and '"use strict"' not in command:
            write(f"src/macro-{place}.js", f"export async function macro() {{\n{command}\n}}")
        text = json.dumps(document, indent=1)
        for number, name in CONSTANTS.items():
            text = text.replace(number, f"{number.partition(':')[0]}: CONST.{name}")
        write(
            f"src/document-{place}.js",
            f"/** @type {{{type_}.CreateData}} */\nexport const it = {text};",
        )

    members = members_of_the_mock(horde)
    assert {"Actor", "TokenDocument", "ReadyGame", "Roll", "hooks", "Combat"} <= members.keys()
    checks = [
        f"({TYPES.get(type_, type_)})[{json.dumps(member)}],"
        for type_, names in members.items()
        for member in names
        if (type_, member) not in UNTYPED
    ]
    module = 'const ourModule = () => game.modules.get("warcodex");'
    write("src/mock.ts", "\n".join([module, "export type Checks = [", *checks, "];"]))
    for name, text in FAULTS.items():
        write(f"src/{name}", text)
    shutil.copy(ROOT / "compiler" / "web" / "foundry" / "foundry.d.ts", "src")
    write("tsconfig.json", json.dumps({"compilerOptions": OPTIONS, "include": ["src"]}))

    command = ["node", MODULES / "typescript" / "bin" / "tsc", "--pretty", "false"]
    output = subprocess.run(
        command, capture_output=True, text=True, timeout=300, check=False
    ).stdout
    assert set(re.findall(r"^(?:src/)?(\S+?)\(\d+,\d+\): error", output, re.M)) == FAULTS.keys(), (
        output
    )
