"""A form and a file read a word that the rules look for in the same way."""

import json

from playing import engine_runner
from support import only_ruleset, write
from warcodex import api

RULES = """
    id: words
    procedures:
      name_them:
        inputs:
          one: {type: text, known_words: [fire, épée, "will-o'-wisp", огонь, "+"]}
          many: {type: list of text, known_words: [fire]}
        steps: {read: '"{one} {many}"'}
"""
READ_AS = {
    "FIRE!": "fire",
    "Epee": "épée",
    "Will o’ Wisp": "will-o'-wisp",
    "willowisp": "will-o'-wisp",
    "Огонь.": "огонь",
    "вода": "вода",
    "fires": "fires",
    "?": "?",
}


def test_capitals_accents_spaces_and_punctuation_are_ignored():
    write("warcodex.yaml", "")
    write("words.yaml", RULES)
    with engine_runner(only_ruleset()) as run:
        in_a_form = run(f"""
            const read = [];
            for (const text of {json.dumps(list(READ_AS))}) {{
              const form = new Engine(system).form("name_them");
              form.answer("one", text);
              form.answer("many-1", "Fire");
              read.push((await form.submit()).public.lines[0].value);
            }}
            return read;
        """)
    entered = ({"one": text, "many": ["Fire"]} for text in READ_AS)
    in_a_file = [api.roll("words", "name_them", it).outputs["read"] for it in entered]
    assert in_a_form == in_a_file == [f"{word} fire" for word in READ_AS.values()]
