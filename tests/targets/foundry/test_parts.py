"""Parts of the module by themselves, each with just what it needs of Foundry."""

import json

import pytest

from web.camp import camp_runner

SETTING = """
const storage = new Map();
let ids = 0;
Object.assign(globalThis, {
  game: {
    system: {id: "dnd5e"}, release: {generation: 14}, world: {id: "world"}, user: {id: "gm"},
    actors: {contents: []}, packs: {contents: []}, modules: new Map(), journal: new Map(),
  },
  foundry: {utils: {
    getProperty: (data, path) => path.split(".").reduce((it, key) => it?.[key], data),
    randomID: () => `id${++ids}`,
  }},
  localStorage: {
    getItem: (key) => storage.get(key) ?? null,
    setItem: (key, text) => storage.set(key, text),
    removeItem: (key) => storage.delete(key),
  },
  ui: {notifications: {info() {}}},
  CONFIG: {queries: {}},
});
const answering = (input) => (foundry.applications = {api: {DialogV2: {input}}});
"""


@pytest.fixture
def run():
    with camp_runner(
        "foundry/controller.js", "foundry/module.js", "foundry/player.js", setting=SETTING
    ) as run:
        yield run


@pytest.mark.parametrize(("count", "formulas"), [(999, ["999d6"]), (1000, ["999d6", "1d6"])])
def test_a_pool_is_split_only_where_foundry_must_have_it_so(run, count, formulas):
    """Foundry refuses a term of more than 999 dice."""
    assert run(f"""
        const formulas = [];
        globalThis.Roll = function (formula) {{
          formulas.push(formula);
          return {{evaluate: () => ({{dice: [{{results: []}}]}})}};
        }};
        await foundryRoller([])({count}, 6, "public", {{}});
        return formulas;
    """) == formulas  # fmt: skip


def test_fate_dice_are_read_as_foundry_gives_them(run):
    assert run("""
        const results = [-1, 0, 1].map((result) => ({result}));
        globalThis.Roll = function () { return {evaluate: () => ({dice: [{results}]})}; };
        return foundryRoller([])(3, 3, "public", {isFate: true});
    """) == [1, 2, 3]


def test_a_message_throws_no_more_than_ten_rolls(run):
    assert run("""
        let thrown;
        globalThis.ChatMessage = {applyMode() {}, create: ({rolls}) => void (thrown = rolls)};
        await postCard({system}, {public: {title: "Melee"}}, [...Array(30).keys()]);
        return thrown;
    """) == list(range(10))


@pytest.mark.parametrize(
    ("amount", "parts", "blows"),
    [
        (9, {"fire": 4, "acid": 5}, {"fire": 4, "acid": 5}),
        # Half of 5 and 5. What is lost in rounding each goes to the last.
        (5, {"fire": 2.5, "acid": 2.5}, {"fire": 2, "acid": 3}),
        (1, {"fire": 0, "acid": 1}, {"acid": 1}),
        (0, {"acid": 0}, None),
    ],
)
def test_a_damage_card_is_a_blow_for_each_type_that_the_army_minds(run, amount, parts, blows):
    assert run(f"""
        const [hooks, blows, options, done] = [{{}}, {{}}, {{}}, []];
        globalThis.Hooks = {{on: (name, listener) => (hooks[name] = listener)}};
        listenToDamage({{controller: {{
          tokens: {{actionsOf: () => ["hit"], unplayed: {{need: () => ({{resists: ["fire"]}})}}}},
          attempt: (work) => done.push(work()),
          actFor: (_actor, _occasion, it) => (blows[it.damage_type] = Number(it.damage)),
        }}}});
        const parts = Object.entries({parts}).map(([type, value]) => ({{type, value}}));
        const actor = {{flags: {{world: {{warcodex: {{}}}}}}}};
        hooks["dnd5e.preCalculateDamage"](actor, parts, options);
        const isStopped = hooks["dnd5e.preApplyDamage"](actor, {amount}, {{}}, options) === false;
        await Promise.all(done);
        return isStopped ? blows : null;
    """) == blows  # fmt: skip


@pytest.mark.parametrize(
    ("modifier", "formula", "bonus", "damage"), [("+12", "d8 + 1", 12, 5), ("", "2", 0, 2)]
)
def test_an_attack_is_read_from_its_labels(run, modifier, formula, bonus, damage):
    attack = {"type": "attack", "labels": {"modifier": modifier, "damages": [{"formula": formula}]}}
    actor = {"items": {"contents": [{"system": {"activities": {"contents": [attack]}}}]}}
    paths = ["attack.bonus", "attack.damage"]
    assert run(f"return {paths}.map((it) => readingAt({json.dumps(actor)}, it))") == [bonus, damage]


def test_in_another_game_a_bar_stops_at_nothing_and_a_missing_figure_counts_as_nothing(run):
    assert run("""
        const changes = [];
        const actor = {isOwner: true, system: {hp: {value: 3}}, update: (it) => changes.push(it)};
        globalThis.fromUuid = () => actor;
        const externals = new Externals({game: {kinds: {band: {bar: "hp"}}}});
        await externals.damage({kind: "band", actor}, {damage: 5});
        await externals.settle([{path: "system.xp", lost: 40}], 1);
        return changes;
    """) == [{"system.hp.value": 0}, {"system.xp": 40}]


def test_xp_is_due_but_for_what_this_earner_has_had_in_this_battle(run):
    assert run("""
        await besiege("blues");
        engine.edit("siege+battle", {xp: 31});
        const awards = {2: 100, 4: 100, 6: 30, 7: 100};
        return xpDue(engine, {starts: [1, 3, 5], awards, earners: {7: "a side"}});
    """) == [{"key": "", "name": "", "xp": 1}]


def test_a_press_in_the_field_acts_or_edits(run):
    assert run("""
        const asked = [];
        const controller = {
          attempt: (work) => work(),
          act: (name, {given}) => asked.push(name, given),
          change: (work) => work(engine),
        };
        for (const press of [{tap: ["train", "band", "reds"]}, {set: ["reds", "left", 2]}]) {
          const button = {getAttribute: () => JSON.stringify(press)};
          onPanelClick(controller, {target: {closest: () => button}});
        }
        return [asked, engine.save.units];
    """) == [["train", {"band": "reds"}], {"reds": {"left": 2}}]


def test_a_unit_is_offered_only_the_actions_that_it_can_lead(run):
    assert run("""
        await besiege("blues");
        return ["reds", "blues"].map((key) => actionsFor(engine, key).map((it) => it.name));
    """) == [["train"], ["train", "relieve"]]


def test_each_of_many_units_in_one_dialog_gets_its_own_answers_and_keeps_the_focus(run):
    assert run("""
        const dialog = new FormDialog(brief("duel"));
        for (let copy = 2; copy < 13; copy++) dialog.add(engine.editor(`reds#${copy}`), []);
        answering(async () => ({"10:left": 3}));
        await dialog.ask();
        const edited = dialog.parts.slice(1).map(({form}) => form.read().entered.left ?? 0);
        const focused = [];
        const find = (selector) => ({name: "a", focus: () => focused.push(selector)});
        dialog.form.answer("a", "+");
        dialog.drawn = dialog.sections().with(0, []);
        dialog.redraw({querySelector: find});
        dialog.drawn = dialog.sections().with(1, []);
        dialog.redraw({querySelector: find});
        return [edited, focused];
    """) == [[*[0] * 9, 3, 0], ['[name="a"]']]


def test_a_browser_drops_its_oldest_secrets_past_half_a_million_letters_but_never_the_newest(run):
    assert run("""
        const stored = (title, letters) => {
          const gm = {title, says: ""};
          gm.says = "a".repeat(letters - JSON.stringify(gm).length);
          withCardsKept({log: [{gm}]});
          return [...storage.values()].map((it) => JSON.parse(it).title ?? "").join("");
        };
        const sizes = {a: 100, b: 100, c: 499800, d: 100, e: 600000, f: 100};
        return Object.entries(sizes).map((it) => stored(...it));
    """) == ["a", "ab", "abc", "bcd", "e", "f"]


def test_a_secret_is_sent_to_the_other_gms_who_are_here(run):
    assert run("""
        const told = [];
        const user = (id, isGM, active) => ({id, isGM, active, query: () => told.push(id)});
        const contents = [user("gm", 1, 1), user("here", 1, 1), user("away", 1), user("ann", 0, 1)];
        game.users = {contents};
        await placeholderFor({title: "Plan"});
        return told;
    """) == ["here"]


def test_the_sealed_values_of_the_save_before_are_kept_and_none_older(run):
    assert run("""
        const texts = [1, 2, 3].map((plan) => {
          engine.edit("reds", {plan});
          return sealedText(system, engine.save, "journal");
        });
        const opened = texts.map(async (it) => unsealed(it, "journal").units.reds.plan);
        return Promise.all(opened.map((it) => it.catch(() => "gone")));
    """) == ["gone", 2, 3]


def test_notes_are_kept_only_of_what_is_still_in_the_log(run):
    assert run("""
        let notes;
        game.journal.set("usual", {getFlag() {}, update: (it) => (notes = it.flags.world)});
        await besiege("blues");
        const store = new Store(system, {journals: {usual: "usual"}});
        await store.write(engine, {ticks: [1, 9], losses: {1: [], 9: []}});
        return JSON.parse(notes["warcodex-notes"]);
    """) == {"ticks": [1], "losses": {"1": []}}


def test_a_pasted_token_is_the_first_copy_that_has_none(run):
    assert run("""
        const warcodex = {system: "camp", unit: "reds", key: "reds#2"};
        const contents = [1, 2, 3].map(() => ({actor: {flags: {world: {warcodex}}}}));
        globalThis.canvas = {scene: {tokens: {contents}}};
        return [...new Tokens(system, {games: {}, raising: () => ({})}).placed().keys()];
    """) == ["reds#2", "reds", "reds#3"]


@pytest.mark.parametrize(
    ("squares", "widths", "places"),
    [
        # Rows are 24 squares long, about the middle of the scene, with a square between neighbours.
        (60, [None, 3, 15, 2, 1], [[18, 18], [20, 18], [24, 18], [40, 18], [18, 34]]),
        (61, [1, 23, 1], [[18, 18], [18, 20], [18, 44]]),
        (10, [30], [[0, 0]]),
    ],
)
def test_new_tokens_stand_in_rows_and_do_not_touch(run, squares, widths, places):
    assert run(f"""
        let places;
        const dimensions = {{size: 10, width: {squares}0, height: {squares}0}};
        const createEmbeddedDocuments = (_type, all) => (places = all);
        globalThis.canvas = {{scene: {{dimensions, createEmbeddedDocuments}}}};
        const getTokenDocument = ({{x, y}}) => ({{toObject: () => [x / 10, y / 10]}});
        const maker = (width) => () => ({{prototypeToken: {{width}}, getTokenDocument}});
        await placeActors({json.dumps(widths)}.map(maker));
        return places;
    """) == places  # fmt: skip


def test_in_a_game_with_no_bars_the_gm_is_asked_only_for_a_type_and_only_once(run):
    assert run(r"""
        const asked = [];
        answering(async ({content}) => asked.push(content.match(/(?<= name=")\w+/g)) && {});
        globalThis.canvas = {scene: {}};
        globalThis.TokenDocument = {getTrackedAttributes: () => ({bar: []})};
        game.documentTypes = {Actor: ["npc"]};
        const tokens = new Tokens(system, {games: {}, raising: () => ({})});
        await actorMakers(tokens, ["reds"]);
        game.actors.contents.push({flags: {world: {warcodex: {system: "camp", unit: "reds"}}}});
        await actorMakers(tokens, ["blues"]);
        return asked;
    """) == [["type"]]


def test_an_actor_keeps_its_id_from_the_pack_unless_that_is_taken(run):
    assert run("""
        const importFromCompendium = (_pack, _id, _changes, {keepId}) => keepId;
        game.actors = {contents: [{id: "taken"}], importFromCompendium};
        return ["free", "taken"].map((id) => importActor("warcodex", {id}));
    """) == [True, False]


@pytest.mark.parametrize(
    ("seen", "answers", "problem"),
    [
        ("blues", 200, None),
        ("reds", 0, "That is not among your choices now. Try again."),
        ("blues", 201, "Those answers cannot be read."),
    ],
)
def test_a_player_acts_for_an_actor_that_they_own_and_on_what_they_saw(run, seen, answers, problem):
    assert run(f"""
        await besiege("blues");
        const answers = Array({answers}).fill(["band", "blues"]);
        const request = {{verb: "act", action: "train", answers, seen: {{band: "{seen}"}}}};
        game.users = {{get: () => ({{id: "ann", query: async () => request}})}};
        const flags = {{world: {{warcodex: {{unit: "blues"}}}}}};
        game.actors.contents.push({{flags, testUserPermission: () => true}});
        const controller = {{
          tokens: {{placed: () => new Map(), isOurs: () => true}},
          externals: {{find() {{}}}},
          change: (work) => work(engine, {{players: {{}}}}),
          withLosses() {{}},
        }};
        return (await answerPlayer("warcodex", {{get: () => controller}}, {{}})).problem ?? null;
    """) == problem  # fmt: skip


def test_a_players_form_follows_their_answers(run):
    assert run("""
        await besiege("blues");
        let seen;
        const send = async (request) => {
          seen = request.seen;
          const form = brief("relieve", Object.fromEntries(request.answers));
          return {form: {sections: form.read().sections}};
        };
        answering(async ({render}) => {
          let change;
          const addEventListener = (_type, listener) => (change = listener);
          render(null, {element: {addEventListener, querySelector: () => null}});
          await change({target: {name: "rescued", value: "+"}});
          return {};
        });
        await new PlayerPanel({send}, system).act("relieve");
        return Object.keys(seen);
    """) == ["rescuer", "rescued", "rescued-name", "rescued-size"]


def test_a_gm_waits_out_the_turn_of_another_who_has_gone(run):
    wait, turn = run("""
        const [queue, times] = [new ChangeQueue("camp"), []];
        const query = async (_name, _ticket, it) => it && times.push(it.timeout);
        game.users = {activeGM: {query}};
        await queue.add(async () => {});
        globalThis.setTimeout = (_work, time) => times.push(time);
        await queue.answer({id: "gone"});
        return times;
    """)
    assert wait > turn
