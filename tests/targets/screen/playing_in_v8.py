"""Plays `screen.html` in `window.js`, for tests that need no layout."""

import json
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from support import linked, load, write
from warcodex.targets import screen
from warcodex.verify.v8 import new_engine

HERE = Path(__file__).parent
SAVE = "warcodex/warcodex/raid"
SOURCES = {
    "raid": (HERE / "raid.yaml").read_text("utf-8"),
    "reds": "system: raid\nsize: 8",
    "blues": "system: raid\nsize: 20",
    "company": "system: raid\nname: Company 9\nsize: 40",
    "ford": "system: raid\nbattle: ambush\nraiders: [reds]\nguards: [blues, company]",
}


@cache
def script_of(*sources):
    """From pairs of a file's name and its text."""
    files = [str(write(f"{name}.yaml", text)) for name, text in sources]
    page = screen.build(load(*files))["screen.html"].decode()
    return "\n".join(re.findall(r"<script>(.*?)</script>", page, re.DOTALL))


class Page:
    def __init__(self, v8, window="gm"):
        self.v8, self.window = v8, window

    def run(self, code, *values):
        """The code is given `window`, `one(selector)`, and the values as `it`."""
        function = f"(window, it, one = (s) => window.root.querySelector(s)) => ({code})"
        call = f"({function})({self.window}, {json.dumps(values)})"
        return json.loads(self.v8.eval(f"JSON.stringify({call} ?? null)", timeout_sec=20))

    def open(self, address="/screen.html"):
        self.v8.eval(f"void (globalThis.gm = new Window(script, storage, {json.dumps(address)}))")

    def texts(self, selector):
        return self.run("window.root.querySelectorAll(it[0]).map((e) => e.textContent)", selector)

    def each(self, selector, attribute):
        code = "window.root.querySelectorAll(it[0]).map((e) => e.getAttribute(it[1]))"
        return self.run(code, selector, attribute)

    def value(self, selector):
        return self.run(
            "one(it[0]).type === 'checkbox' ? one(it[0]).checked : one(it[0]).value", selector
        )

    def send(self, type, selector="main", **event):
        assert self.texts(selector), selector
        return self.run(
            "window.send(it[0], { target: one(it[1]), ...it[2] })", type, selector, event
        )

    def press(self, *selectors):
        for selector in selectors:
            self.send("click", selector)

    def press_words(self, words):
        found = "window.root.querySelectorAll('button').find((e) => e.textContent === it[0])"
        assert words in self.texts("button")
        self.run(f"window.send('click', {{ target: {found} }})", words)

    def set(self, selector, value):
        name = "checked" if isinstance(value, bool) else "value"
        self.run("one(it[0])[it[1]] = it[2]", selector, name, value)
        self.send("input", selector)
        self.send("change", selector)

    def answer(self, **answers):
        for name, value in answers.items():
            text = value if isinstance(value, bool) else str(value)
            self.set(f"#ask-{name.replace('__', '-')}", text)

    def submit(self):
        self.send("submit", "form")

    def do(self, action, **answers):
        self.press(f"#do-{action}")
        self.answer(**answers)
        if self.texts("[data-form=inputs]"):
            self.submit()

    def type_dice(self, text):
        self.set("#dice", text)
        self.submit()

    def hit(self, foe, harm):
        self.do("hit", weapon="bow", foe=foe, harm=harm)

    def load(self, text):
        self.run("one('#file').files = [{ name: 'old.json', text: async () => it[0] }]", text)
        self.send("change", "#file")

    def players(self):
        self.press("#players")
        return Page(self.v8, f"{self.window}.child")

    def stored(self, key=SAVE):
        return json.loads(self.run("storage.get(it[0])", key) or "null")

    def store(self, text):
        self.run("storage.set(it[0], it[1])", SAVE, text)

    def card(self, part):
        """Those parts of the newest card."""
        code = "one('[data-entry]').querySelectorAll(it[0]).map((e) => e.textContent)"
        return self.run(code, f"[data-part={part}]")

    @property
    def focused(self):
        return self.run("window.focused?.getAttribute('id')")

    @property
    def problems(self):
        return self.texts("[role=alert]")


@contextmanager
def open_screen(sources):
    script = json.dumps(script_of(*sources.items()))
    with new_engine() as v8:
        v8.eval(f"{linked(HERE / 'window.js')}\nconst storage = new Map(), script = {script};")
        page = Page(v8)
        page.open()
        yield page
