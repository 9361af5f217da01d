"""A Hypothesis strategy for battles of the kinds that GMs write, each with units to fight them."""

import json

from hypothesis import strategies as st

KINDS = {
    "band": {
        "given": {"size": {"type": "int", "min": 1, "max": 9}},
        "state": {"left": {"start": "size", "min": 0, "max": "size"}},
    },
    "hero": {
        "given": {"size": {"type": "int", "min": 1, "max": 9, "default": 2}},
        "state": {"left": {"start": "size + 1", "min": 0, "max": 10, "show": "gm"}},
    },
}
TOKENS = [
    None,
    {"bar": "left"},
    {"bar": "left", "full": "size", "actors": {"some-game": {"bar": "health", "type": "npc"}}},
    {"bar": "left", "roll20": {"size": "token.squares"}},
]
# What an action may ask for, and the number that it then adds to its damage.
QUESTIONS = [
    ({}, "0"),
    ({"bonus": {"type": "int", "min": 0, "max": 2}}, "bonus"),
    ({"hard": {"type": "bool", "default": False}}, "count(hard)"),
    ({"stance": {"choices": ["bold", "wary"]}}, "count(stance == 'bold')"),
    ({"top": {"choices": [1, 3]}, "spent": {"type": "int", "min": 0, "max": "top"}}, "spent"),
    ({"plan": {"type": "int", "min": 0, "max": 1, "show": "gm"}}, "0"),
    ({"cry": "text", "more": {"type": "list of int", "min": 1, "max": 2, "most": 2}}, "sum(more)"),
    ({"helper": "band"}, "min(helper.left, 1)"),
    ({"helper": "band", "other": "band"}, "min(helper.left, other.left, 1)"),
    ({"helper": "hero", "others": "list of hero"}, "min(helper.size, length(others))"),
]


@st.composite
def battles(draw):
    """The text of each source file, by its name. The system has one battle, `war`."""
    sides = {
        name: (draw(st.sampled_from(["band", "band", "hero"])), draw(st.integers(0, 2)) == 2)
        for name in "abc"[: draw(st.sampled_from([2, 2, 1, 3]))]
    }
    phases = ["open", "press", "close"][: draw(st.integers(1, 3))]
    token = draw(st.sampled_from(TOKENS))
    procedures = {
        f"in_{phase}": draw(_actions(sides, following if following != phase else None, token))
        for phase, following in zip(phases, [*phases[1:], phases[0]], strict=True)
    }
    left = {
        name: f"sum(it.left for it in battle.{name})" if is_list else f"battle.{name}.left"
        for name, (_, is_list) in sides.items()
    }
    war = {
        "given": {
            name: f"list of {kind}" if is_list else kind for name, (kind, is_list) in sides.items()
        },
        "state": {"blows": {"start": 0, "min": 0, "max": 99}},
        "phases": {phase: [f"in_{phase}"] for phase in phases},
        "ends": " or ".join(["battle.blows >= 6", *(f"{it} == 0" for it in left.values())]),
        "outputs": {"blows": "battle.blows", "winner": 'if battle.blows > 3 then "a" else "none"'},
    }
    if draw(st.booleans()):
        war["given"]["ground"] = {"choices": ["field", "wall"], "default": "field"}
    if draw(st.booleans()):
        war["setup"] = "muster"
        procedures["muster"] = {"inputs": {"battle": "war"}, "set": {"battle.blows": 1}}
    if draw(st.booleans()):
        war["state"]["reserves"] = {"type": "list of band", "start": []}
        war["phases"]["open"].append("reinforce")
        joined = {"battle.reserves": "join(battle.reserves, list(band))"}
        procedures["reinforce"] = {"inputs": {"battle": "war", "band": "band"}, "set": joined}
    if draw(st.booleans()):
        procedures["spar"] = {
            "inputs": {"one": "band", "other": draw(st.sampled_from(["band", "hero"]))},
            "requires": [{"that": "one.left > 1", "else": "{one} is spent."}],
            "steps": {"hurt": "d2"},
            "set": {"other.left": "max(0, other.left - hurt)"},
        }
    units = {name: kind | ({"token": token} if token else {}) for name, kind in KINDS.items()}
    system = {"id": "made-up", "units": units, "battles": {"war": war}, "procedures": procedures}
    files = {"rules.json": system}
    common = {"system": "made-up"} | ({"name": "Namesake"} if draw(st.booleans()) else {})
    for kind in KINDS:
        for number in range(draw(st.sampled_from([2, 2, 1, 3, 0]))):
            files[f"{kind}-{number}.json"] = common | {"unit": kind, "size": 5 + number}
    return {name: json.dumps(content) for name, content in files.items()}


@st.composite
def _actions(draw, sides, next_phase, token):
    """It hurts one side, or a unit that is picked from one."""
    name = draw(st.sampled_from(list(sides)))
    (kind, is_list), (asked, extra) = sides[name], draw(st.sampled_from(QUESTIONS))
    inputs, target = {"battle": "war"}, f"battle.{name}"
    if is_list or draw(st.booleans()):
        among = target if is_list else f"list({target})"
        inputs["target"], target = {"type": kind, "from": among}, "target"
    changes = {
        f"{target}.left": f"max(0, {target}.left - hurt)",
        "battle.blows": "battle.blows + 1",
    }
    offers = [{"unit": target, "damage": "hurt"}] if token and draw(st.booleans()) else []
    return ({"offers": offers} if offers else {}) | {
        "inputs": inputs | asked,
        "steps": {"hurt": f"d3 + {extra}"},
        "set": changes | ({"battle.phase": f"'{next_phase}'"} if next_phase else {}),
        "says": f"{{{target}}} loses {{hurt}}.",
    }
