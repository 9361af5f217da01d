// What emitted rules need in order to run: ES2017, and nothing of any host.
//
// Values are numbers, booleans, strings, arrays (lists and pools) and plain objects (records, rows
// and units). A row or a unit keeps what the runtime knows of it under a symbol, which no name of
// an author's can collide with.
const Runtime = (() => {
  const LIMITS = {
    number: 1e12,
    text: 20000,
    list: 10000,
    sides: 10000,
    dice: 10000,
    turns: 200000,
  };
  const AUDIENCES = ["public", "gm", "sealed"];
  const ROW = Symbol("row");
  const UNIT = Symbol("unit");

  /** Why an action has no result, in words for the GM. `kind` is refused, rule or input. */
  class Stop extends Error {
    constructor(kind, message) {
      super(message);
      this.kind = kind;
    }
  }

  const figure = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");
  const moreSecret = (a, b) => (AUDIENCES.indexOf(a) > AUDIENCES.indexOf(b) ? a : b);

  function fail(message) {
    throw new Stop("rule", message);
  }

  function limit(size, most, subject, unit = "") {
    if (size > most) fail(`${subject} passed the limit of ${figure(most)}${unit}.`);
  }

  // Values

  function chart(name, title, entries) {
    const rows = entries.map(({ key, label, low = -Infinity, high = Infinity, cells }) =>
      Object.assign({ [ROW]: { chart: name, key, label, low, high } }, cells),
    );
    const answersTo =
      (key) =>
      ({ [ROW]: row }) =>
        typeof key === "number" ? row.low <= key && key <= row.high : row.key === key;
    return {
      title,
      rows,
      row: (key) => rows.find(answersTo(key)) || fail(`${title} has no row for ${key}.`),
    };
  }

  /** A unit with no fields yet. One that a rule makes has no key until a roster takes it in. */
  const emptyUnit = (kind, key = null) => ({ [UNIT]: { kind, key } });

  function inWords(value) {
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value !== "object") return String(value);
    if (Array.isArray(value)) return value.length ? value.map(inWords).join(", ") : "none";
    return value[ROW] ? value[ROW].label : value.name;
  }

  /** A deep copy. Units that refer to each other do so in the copy too. */
  function copy(value, copies = new Map()) {
    if (typeof value !== "object" || value[ROW]) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, copies));
    if (!copies.has(value)) {
      const twin = value[UNIT] ? emptyUnit(value[UNIT].kind, value[UNIT].key) : {};
      copies.set(value, twin);
      for (const [name, member] of Object.entries(value)) twin[name] = copy(member, copies);
    }
    return copies.get(value);
  }

  // Built-in functions

  function exact(value) {
    if (typeof value === "number") limit(Math.abs(value), LIMITS.number, "A number");
    return value;
  }

  function checkedText(text) {
    if (text.length > LIMITS.text) limit([...text].length, LIMITS.text, "A text", " characters");
    return text;
  }

  function item(items, place) {
    if (place >= 1 && place <= items.length) return items[place - 1];
    return fail(`A rule asked for item ${place} of a list of ${items.length}.`);
  }

  function without(items, unwanted) {
    const left = [...items];
    for (const value of unwanted) {
      if (left.includes(value)) left.splice(left.indexOf(value), 1);
    }
    return left;
  }

  const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const divideDown = (a, b) => (b === 0 ? fail("A rule divided by zero.") : Math.floor(a / b));
  const sorted = (numbers) => [...numbers].sort((a, b) => b - a);
  const keepHighest = (numbers, count) => sorted(numbers).slice(0, Math.max(0, count));
  const keepLowest = (numbers, count) => sorted(numbers).reverse().slice(0, Math.max(0, count));

  const builtins = {
    exact,
    item,
    without,
    divideDown,
    sorted,
    keepHighest,
    keepLowest,
    divideUp: (a, b) => -divideDown(-a, b),
    // Unlike JavaScript's own, it has the sign of the divisor.
    remainder: (a, b) => a - b * divideDown(a, b),
    clamp: (number, low, high) => Math.min(Math.max(number, low), high),
    distinct: (items) => [...new Set(items)],
    isAmong: (value, items) => items.includes(value),
    first: (items, ...fallback) => item(items.length ? items : fallback, 1),
    sum: (numbers) => exact(total(numbers)),
    count: (tests) => tests.filter(Boolean).length,
    any: (tests) => tests.includes(true),
    all: (tests) => !tests.includes(false),
    highest: (numbers) => (numbers.length ? Math.max(...numbers) : 0),
    lowest: (numbers) => (numbers.length ? Math.min(...numbers) : 0),
    dropHighest: (numbers, count) => without(numbers, keepHighest(numbers, count)),
    dropLowest: (numbers, count) => without(numbers, keepLowest(numbers, count)),
    signed: (number) => (number < 0 ? `−${-number}` : `+${number}`),
    capital: (text) => text.replace(/^[^]/u, (first) => first.toUpperCase()),
    plural: (number, one, many) => `${number} ${number === 1 ? one : many}`,
    words: (texts, ...holes) =>
      checkedText(texts.reduce((whole, text, at) => whole + inWords(holes[at - 1]) + text)),
    range(first, last) {
      limit(last - first + 1, LIMITS.list, "A list", " items");
      return Array.from({ length: last - first + 1 }, (_, at) => first + at);
    },
    flatten(lists) {
      limit(total(lists.map((items) => items.length)), LIMITS.list, "A list", " items");
      return [].concat(...lists);
    },
    sets(numbers) {
      const sizes = new Map();
      for (const face of numbers) sizes.set(face, (sizes.get(face) || 0) + 1);
      const groups = [...sizes].map(([face, size]) => ({ size, face }));
      return groups.sort((a, b) => b.size - a.size || b.face - a.face);
    },
  };

  // Running an action

  const PLAIN = {};
  const byRank = (results) =>
    results.sort((a, b) => b.rank - a.rank || a.place - b.place).map(({ value }) => value);

  /**
   * One action in progress. `roller(count, sides, show, { label, custom, calls })` promises the
   * faces of some dice: `label` is the step's, `custom` is the chart of a custom die or null, and
   * `calls` holds the inputs of each call in progress, the action's first.
   */
  class Run {
    constructor(roller = null) {
      this.roller = roller;
      this.working = [];
      this.said = { public: "", gm: "" };
      this.line = null;
      this.show = "public";
      this.calls = [];
      this.offers = [];
      this.writes = [];
      this.diceRolled = 0;
      this.turnsTaken = 0;
    }

    call(rule, inputs) {
      this.countTurn();
      this.calls.push(inputs);
      return this.leave(rule(this, inputs));
    }

    /** Like `finish`, it goes on at once with a plain value, so only rules with dice are async. */
    leave(result) {
      if (result instanceof Promise) return result.then((it) => this.leave(it));
      this.calls.pop();
      return result;
    }

    refuse(reason) {
      throw new Stop("refused", reason);
    }

    /** Only the action's own steps are lines of the working, but any secret step hides its dice. */
    step(label, work, { show = "public", quiet = false, main = false } = PLAIN) {
      const { line: outerLine, show: outerShow } = this;
      const isShown = this.calls.length === 1;
      const line = isShown && { label, show, main, value: null, rolls: [], notes: [] };
      if (line) this.working.push((this.line = line));
      if (show !== "public") this.show = moreSecret(this.show, show);
      return this.finish(work(), !quiet && line, outerLine, outerShow);
    }

    finish(value, line, outerLine, outerShow) {
      if (value instanceof Promise) {
        return value.then((it) => this.finish(it, line, outerLine, outerShow));
      }
      this.line = outerLine;
      this.show = outerShow;
      if (line) line.value = inWords(value);
      return exact(value);
    }

    sequel(work, { show } = PLAIN) {
      return this.step("", work, { show, quiet: true });
    }

    says(...sentences) {
      this.tell("public", sentences);
    }

    whispers(...sentences) {
      this.tell("gm", sentences);
    }

    tell(show, sentences) {
      const text = checkedText(sentences.join("")).trim();
      if (this.calls.length === 1) this.said[show] = text;
      else if (text && this.line) this.line.notes.push({ text, show: moreSecret(show, this.show) });
    }

    offer(unit, damage, type) {
      this.offers.push({ unit, damage, type });
    }

    /** Nothing is written until `commit`, so that every new value is made from the old state. */
    set(unit, field, value) {
      this.writes.push([unit, field, value]);
    }

    commit() {
      for (const [unit, field, value] of this.writes.splice(0)) unit[field] = exact(value);
    }

    make(kind, given) {
      const unit = emptyUnit(kind);
      for (const field of kind.fields) {
        unit[field.name] = has(given, field.name)
          ? given[field.name]
          : this.part(field.default, unit);
      }
      return unit;
    }

    /** A field's default, bound or choices: a value, or a function of the fields before it. */
    part(part, earlier) {
      return typeof part === "function" ? part(this, earlier) : part;
    }

    async die(sides, custom) {
      return (await this.dice(1, sides, custom))[0];
    }

    async dice(count, sides, custom = null) {
      if (count <= 0) return [];
      if (sides < 1 || sides > LIMITS.sides) {
        fail(`A die has 1 to ${figure(LIMITS.sides)} sides, not ${sides}.`);
      }
      this.diceRolled += count;
      limit(this.diceRolled, LIMITS.dice, "An action", " dice");
      const [label, calls] = [this.line ? this.line.label : "", this.calls];
      const faces = await this.roller(count, sides, this.show, { label, custom, calls });
      if (this.line) this.line.rolls.push({ sides, faces, show: this.show });
      return faces;
    }

    *turns(items) {
      for (const value of items) {
        this.countTurn();
        yield value;
      }
    }

    each(items, body, { where, by } = PLAIN) {
      const results = [];
      for (const it of items) {
        this.countTurn();
        if (where && !where(it)) continue;
        const value = body(it);
        results.push(by ? { value, rank: by(it), place: results.length } : value);
      }
      return by ? byRank(results) : results;
    }

    /** As `each`, for formulas that roll dice. */
    async eachInTurn(items, body, { where, by } = PLAIN) {
      const results = [];
      for (const it of this.turns(items)) {
        if (where && !(await where(it))) continue;
        const value = await body(it);
        results.push(by ? { value, rank: await by(it), place: results.length } : value);
      }
      return by ? byRank(results) : results;
    }

    countTurn() {
      this.turnsTaken += 1;
      limit(this.turnsTaken, LIMITS.turns, "An action", " calls and turns");
    }
  }

  // What a person may enter
  //
  // A field has a `name`, a `label` and a `type`: int, bool, text, row, unit or other. It may have
  // `of` (its chart or kind), `items` (a list's least and most), `choices`, `from`, `min`, `max`,
  // `default`, `show`, `about`, `role` (derived or state), `changes`, `quiet`, `quietAtZero`,
  // `isGauge` and `isPool`.

  const has = (object, name) => Object.prototype.hasOwnProperty.call(object, name);
  const isSameData = (a, b) =>
    a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
  const evaluate = (part, earlier) => new Run().part(part, earlier);

  function fromPairs(pairs) {
    const object = {};
    for (const [key, value] of pairs) object[key] = value;
    return object;
  }

  /** What a field is picked from, or undefined if it is typed. */
  function choicesOf(system, field, earlier) {
    if (field.from) return evaluate(field.from, earlier);
    return field.type === "row" ? system.charts[field.of].rows : field.choices;
  }

  function span(low, high) {
    if (low === high) return figure(low);
    if (low === undefined) return `at most ${figure(high)}`;
    return high === undefined
      ? `at least ${figure(low)}`
      : `from ${figure(low)} to ${figure(high)}`;
  }

  function checkEntry(system, field, value, earlier) {
    const refuse = (why) => {
      throw new Stop("input", `${field.label} ${why}.`);
    };
    const items = field.items ? value : [value];
    if (field.items && (items.length < field.items[0] || items.length > field.items[1])) {
      refuse(`must have ${span(...field.items)} items, not ${items.length}`);
    }
    const choices = choicesOf(system, field, earlier);
    const [low, high] = [evaluate(field.min, earlier), evaluate(field.max, earlier)];
    for (const it of items) {
      if (choices && !choices.includes(it)) refuse(`cannot be ${inWords(it)}`);
      if (it < low || it > high) refuse(`must be ${span(low, high)}, not ${it}`);
    }
    return value;
  }

  /** A value for every field: the one entered, if the field accepts it, or else its default. */
  function admit(system, fields, entered) {
    const values = {};
    for (const field of fields) {
      if (has(entered, field.name)) {
        values[field.name] = checkEntry(system, field, entered[field.name], values);
      } else if (has(field, "default")) {
        values[field.name] = evaluate(field.default, values);
      } else {
        throw new Stop("input", `${field.label} is missing.`);
      }
    }
    return values;
  }

  /**
   * Runs an action, or throws a Stop. The units entered are left as they were: those in the
   * outcome's `inputs` are copies, in their new state.
   */
  async function resolve(system, action, entered, roller) {
    const inputs = copy(admit(system, action.inputs, entered));
    const run = new Run(roller);
    const outputs = await run.call(action.rule, inputs);
    const { said, working, offers } = run;
    return { action, entered, inputs, outputs, said, working, offers };
  }

  const values = { ROW, UNIT, chart, emptyUnit, inWords, has, fromPairs, isSameData };
  const entries = { admit, checkEntry, choicesOf, evaluate, span };
  return Object.assign({ LIMITS, Run, Stop, builtins, resolve }, values, entries);
})();
