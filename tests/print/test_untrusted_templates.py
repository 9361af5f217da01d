"""A stranger's templates and CSS are only data: they reach nothing, and cannot run away."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from PIL import Image

from support import write
from warcodex.diagnostics import SourceError

GANGS = """\
id: gangs
units:
  gang:
    given:
      size: {type: int, min: 1, max: 2000000}
    cards:
      size: {title: "{gang}", text: "{gang.size} strong"}
"""
EXTENDS = '{% extends "warcodex/sheet.html.j2" %}'


@pytest.fixture(autouse=True)
def campaign_folder(in_an_empty_folder):
    write("warcodex.yaml", "")
    write("gangs.yaml", GANGS)
    write("units/rats.yaml", "system: gangs\nsize: 1234567\nname: <a href=x> url(y) Rats")


def sheet_with(line):
    """The line is the second of the template."""
    write(
        "templates/sheet.html.j2", f"{EXTENDS}{{% block before_blocks %}}\n{line}{{% endblock %}}"
    )


@pytest.fixture
def server():
    """It notes every connection, even one that asks for nothing."""
    connections = []

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            connections.append(self.client_address)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/", connections
        server.shutdown()


@pytest.mark.parametrize(
    "line",
    [
        '<iframe src="outside.txt"></iframe>',
        "<iframe srcdoc='x'></iframe>",
        "<script>document.write(6 * 7)</script>",
        "<svg><script href='a.js'/></svg>",
        '<b onclick="go()">',
        '<img src="../logo.png">',
        "<META\nhttp-equiv=refresh content='0; url=a.html'>",
        '<meta content=">" http-equiv=refresh>',
        '<meta name=a\vcontent="b http-equiv=refresh c">',
        "<link rel=preconnect href=a>",
        "<a href='a.html'>More</a>",
        "<a/href=a.html>More</a>",
        "<svg><a id=x><set attributeName=href to=a.html /></a></svg>",
        "<map><area href=a.html></map>",
        "<math href=a.html></math>",
        "<form><button>Go</button></form>",
        "<base href=a>",
        "<object data=a></object>",
        "<embed>",
        "<noscript><p title='</noscript><link rel=prefetch href=a>'></noscript>",
        "<!-- --!><link rel=prefetch href=a>-->",
    ],
)
def test_what_leads_out_of_the_page_is_pointed_at(printed, line):
    sheet_with(line)
    with pytest.raises(SourceError, match=r"^templates.sheet.html.j2:2:1: .*A page cannot have"):
        printed()


@pytest.mark.parametrize(
    "template",
    [
        EXTENDS + '{% block kind %}{{ ("<li" ~ "nk rel=prefetch href=a>") | safe }}{% endblock %}',
        EXTENDS + '{% set index = "elsewhere.html" %}',
        "<meta http-equiv=refresh content=0>" + EXTENDS,
        "<script>1</script><html><head></head></html>",
        # Here the style sheet is read as markup.
        "<svg></head>",
    ],
)
def test_it_is_refused_however_it_gets_there(printed, template):
    write("templates/sheet.html.j2", template)
    write("print.css", "/* <link rel=prefetch href=a> */" if "svg" in template else "")
    with pytest.raises(SourceError, match="A page cannot have"):
        printed()


@pytest.mark.parametrize("css", ["@import 'a.css';", "h1 { background: URL( 'a.png' ) }"])
def test_a_style_sheet_that_loads_a_file_is_pointed_at(printed, css):
    write("print.css", f"/* url(a.png) */ b {{ background: url('data:,') }}\n{css}")
    with pytest.raises(SourceError, match=r"^print.css:2:1: .*A page cannot have"):
        printed()


@pytest.mark.parametrize(
    "template",
    [
        EXTENDS + "{% block before_blocks %}MARKUP{% endblock %}",
        "MARKUP" + EXTENDS,
        "<html><body>MARKUP<head></head>",
    ],
)
def test_the_browser_stops_what_is_too_well_hidden_to_refuse(printed, browser, server, template):
    address, connections = server
    Image.new("RGB", (5, 5)).save("private.png")
    markup = f"""
        <img id=file src = "{Path("private.png").resolve().as_uri()}">
        <img srcset="{address}"> <img src = "data:," onerror = "document.title = 'ran'">
        <video poster="{address}"></video> <svg><image href="{address}"/></svg>
        <style>@\\69mport "{address}";
        @font-face {{ font-family: x; src: \\75rl({address}) }}</style>
        <p style="font-family: x; background: image-set('{address}' 1x)">Text</p>"""
    write("templates/sheet.html.j2", template.replace("MARKUP", markup))
    write("print.css", f"html {{ background: \\75rl({address}) }}")
    printed()
    page = Path("print/rats.html")

    def what_happens():
        with browser.new_page() as tab:
            tab.goto(page.resolve().as_uri())
            if EXTENDS in template:
                tab.evaluate("laidOut")
            tab.pdf()
            is_read = tab.locator("#file").evaluate("(image) => image.naturalWidth") == 5
            return is_read, tab.title() == "ran", bool(connections)

    assert what_happens() == (False, False, False)
    page.write_bytes(page.read_bytes().replace(b"Content-Security-Policy", b"none"))
    assert what_happens() == (True, True, True)


@pytest.mark.parametrize("name", ["rats", "cards"])
def test_our_own_script_and_print_button_work(printed, browser, name):
    sheet_with("Mine")
    printed()
    with browser.new_page() as tab:
        tab.goto(Path(f"print/{name}.html").resolve().as_uri())
        tab.evaluate("laidOut")
        tab.evaluate("() => { window.print = () => { document.title = 'printing'; }; }")
        tab.click("text='Print'")
        assert tab.title() == "printing"


@pytest.mark.parametrize(
    ("line", "shows"),
    [
        ('<a href="#top">Up</a><meta name="author" content="Me">', '<a href="#top">Up</a>'),
        ("{{ unit.name | upper }}", "&lt;A HREF=X&gt; URL(Y) RATS"),
        ('{{ "{:,}".format(unit.size) }} {{ "%05d in 1492" % 7 }}', "1,234,567 00007 in 1492"),
        ("{{ unit.size * 1000 }} {{ 2 ** 10 }} {{ '-' * 3 }}", "1234567000 1024 ---"),
        ("{{ [unit] | selectattr('size', '>', 1000000) | list | length }} big", "1 big"),
        ("{% for a, b in [(1, 2), (3, 4)] if a is odd %}{{ loop.index * b }}{% endfor %}", "28"),
        ("{% set n = namespace(a=1) %}{% set n.a = n.a + 1 %}n={{ n.a }}", "n=2"),
        (
            "{% macro m(a=1) %}({{ caller(a) }}){% endmacro %}"
            "{% call(b) m() %}{{ b }}{% endcall %}",
            "(1)",
        ),
        (
            "{% filter upper %}a{{ 'bcd'[1:] }}{% endfilter %}"
            "{% set x | trim %} e {% endset %}{{ x }}",
            "ACDe",
        ),
        (
            "{% for _ in range(100) %}{% for _ in range(100) %}.{% endfor %}{% endfor %}",
            "." * 10_000,
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_a_gm_would_write_still_works(printed, line, shows):
    sheet_with(line)
    printed()
    assert shows in Path("print/rats.html").read_text(encoding="utf-8")


def doubled(value):
    loop = f"{{% for _ in range(99) %}}{{% set n.a = {value} %}}{{% endfor %}}"
    return f"{{% set n = namespace(a='x') %}}{loop}"


@pytest.mark.parametrize(
    "line",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% macro m(n) %}{% if n %}{% set _ = m(n - 1), m(n - 1) %}{% endif %}"
        "{% endmacro %}{{ m(60) }}",
        "{% for a in range(99999) %}" + "text " * 99 + "{% endfor %}",
        doubled("n.a ~ n.a"),
        doubled("[n.a, n.a]"),
        doubled("dict(a=n.a, b=n.a)"),
        "{% macro m() %}{{ m(varargs, varargs) }}{% endmacro %}{{ m() }}",
        "{{ 'x' * 10**12 }}",
        "{{ 10**12 * [1] }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ paper.width.scaleb(999000) | int }}",
        "{{ ('x' * 20000 * 99) | sort }}",
        "{{ 'x'.ljust(10**12) }}",
        "{{ 'x' | center(width=10**12) }}",
        "{{ ['x'] | map('center', 10**12) | list }}",
        "{{ [1] | batch(10**12, 1) | list }}",
        "{{ 1 | round(-(10**12)) }}",
        "{{ ('x' * 20000).replace('', 'y' * 20000) }}",
        "{{ range(99999) | join('y' * 20000) }}",
        "{{ range(99999) | batch(1) | sum(start=[]) }}",
        "{{ '%999999999999d' % 1 }}",
        "{{ '%*d' | format(10**12, 1) }}",
        "{{ '%999999999999d' is odd }}",
        "{{ '{:{}}'.format(1, 10**12) }}",
        "{{ ('{a:999999999999}' | safe).format_map({'a': 1}) }}",
        "{{ {}.fromkeys(range(99999), 'x' * 20000) }}",
        "{{ 'x'.encode().ljust(10**12) }}",
        "{{ lipsum(10**12) }}",
    ],
    ids=lambda line: line[:40],
)
def test_a_template_that_runs_away_is_stopped_at_its_line(printed, line):
    sheet_with(line)
    with pytest.raises(SourceError) as refusal:
        printed()
    says = "passed the limit|range error|unsafe|'lipsum' is undefined"
    assert re.match(rf"templates.sheet.html.j2:2:1: .*({says})", str(refusal.value))
