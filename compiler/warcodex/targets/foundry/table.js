// One system at a Foundry table. Every call that a macro makes to Foundry is here.
const Table = (() => {
  const { Stop, UNIT, has } = Runtime;
  const FLAG = ["world", "warcodex"];
  const FORMAT = 1;
  const MOST_DICE_IN_A_TERM = 999;
  // A message's rolls are what a dice animation throws, and in a private mode each takes a box.
  const MOST_ROLLS_ATTACHED = 10;
  const MOST_RECENT = 10;

  const isObject = (data) => data !== null && typeof data === "object" && !Array.isArray(data);

  /** All that is saved, for every system. What cannot be read is never written over. */
  function readFlag() {
    const text = game.user.getFlag(...FLAG);
    if (!text) return { format: FORMAT, systems: {} };
    let flag = null;
    try {
      flag = JSON.parse(text);
    } catch (error) {
      // It is reported below, as any other damage is.
    }
    if (isObject(flag) && flag.format > FORMAT) {
      throw new Stop("input", "Your units were saved by a newer warcodex. Build this macro again.");
    }
    const isSystem = (it) => isObject(it) && isObject(it.units) && Array.isArray(it.recent);
    if (isObject(flag) && isObject(flag.systems) && Object.values(flag.systems).every(isSystem)) {
      return flag;
    }
    const cure = 'game.user.unsetFlag("world", "warcodex")';
    throw new Stop(
      "input",
      `Your saved units are damaged. To forget them, run this script: ${cure}`,
    );
  }

  /** Redraws only what an answer has changed, so that typing and tabbing are not disturbed. */
  class Dialog {
    constructor(action, read) {
      this.action = action;
      this.form = new Form(action);
      this.read = () => read(this.form);
      this.drawn = this.read().sections;
    }

    /** Takes a control's value, if it is not what was drawn. */
    take(name, value) {
      const control = [].concat(...this.drawn).find((it) => it.name === name);
      const text = value === null ? "" : String(value);
      if (!control || control.value === text) return;
      control.value = text;
      this.form.answer(name, text);
    }

    onChange(element, { name, type, checked, value }) {
      this.take(name, type === "checkbox" ? checked : value);
      // The change may come from a press of Tab, which has yet to move the focus.
      setTimeout(() => this.redraw(element), 0);
    }

    redraw(element) {
      const focused = element.querySelector(":focus");
      const { sections } = this.read();
      sections.forEach((controls, place) => {
        if (JSON.stringify(controls) === JSON.stringify(this.drawn[place])) return;
        element.querySelector(`[data-section="${place}"]`).innerHTML = Html.section(controls);
        if (!focused || !controls.some((it) => it.name === focused.name)) return;
        const successor = element.querySelector(`[name="${focused.name}"]`);
        successor.focus();
        if (successor.select) successor.select();
      });
      this.drawn = sections;
    }

    async show() {
      const answers = await foundry.applications.api.DialogV2.input({
        window: { title: this.action.title },
        position: { width: 460 },
        content: Html.dialog(this.action.about, this.drawn),
        ok: { label: "Resolve" },
        render: (event, { element }) =>
          element.addEventListener("change", ({ target }) => this.onChange(element, target)),
      });
      if (!answers) return null;
      for (const [name, value] of Object.entries(answers)) this.take(name, value);
      return this.read();
    }
  }

  return class Table {
    constructor(system) {
      this.system = system;
      this.builtins = Runtime.builtins;
    }

    /** Runs a macro's body. What the rules or the form refuse becomes a plain message. */
    async attempt(play) {
      try {
        if (!game.user.isGM) throw new Stop("refused", "Only a GM can run this macro.");
        await play();
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        ui.notifications.warn(Html.escape(error.message));
      }
    }

    saved(flag = readFlag()) {
      return has(flag.systems, this.system.id)
        ? flag.systems[this.system.id]
        : { units: {}, recent: [] };
    }

    /** The inputs that the GM enters, or null if the dialog is closed. */
    async ask(action) {
      if (!action.inputs.length) return {};
      // The flag is read each time, as another macro may run while this dialog is open.
      const dialog = new Dialog(action, (form) => {
        const { units, recent } = this.saved();
        return form.read(new Roster(this.system, units), recent);
      });
      const reading = await dialog.show();
      if (reading && reading.problem) throw reading.problem;
      return reading && reading.entered;
    }

    /** Resolves an action with Foundry's dice. */
    async roll(action, entered) {
      const rolls = [];
      const outcome = await Runtime.resolve(
        this.system,
        action,
        entered,
        async (count, sides, show) => {
          const faces = [];
          for (let left = count; left > 0; left -= MOST_DICE_IN_A_TERM) {
            const roll = await new Roll(
              `${Math.min(left, MOST_DICE_IN_A_TERM)}d${sides}`,
            ).evaluate();
            faces.push(...roll.dice[0].results.map(({ result }) => result));
            if (show === "public") rolls.push(roll);
          }
          return faces;
        },
      );
      return Object.assign(outcome, { rolls });
    }

    /** Saves the state of the units that took part. */
    async remember({ inputs }) {
      // A unit that a default made has no key, and lasts for one action.
      const used = [].concat(...Object.values(inputs)).filter((it) => it[UNIT] && it[UNIT].key);
      if (!used.length) return;
      const flag = readFlag();
      const before = this.saved(flag);
      const units = new Roster(this.system, before.units).savedWith(used);
      const recent = new Set([...used.map((unit) => unit[UNIT].key), ...before.recent]);
      flag.systems[this.system.id] = { units, recent: [...recent].slice(0, MOST_RECENT) };
      await game.user.setFlag(...FLAG, JSON.stringify(flag));
    }

    /** Posts one card in the GM's roll mode, and one whisper if there is anything secret to tell. */
    async post(outcome) {
      const speaker = { alias: this.system.name };
      const content = Html.card(cardFor(outcome, "public"));
      const message = { speaker, content, rolls: outcome.rolls.slice(0, MOST_ROLLS_ATTACHED) };
      if (game.release.generation >= 14) ChatMessage.applyMode(message);
      else ChatMessage.applyRollMode(message, "roll");
      await ChatMessage.create(message);

      // It carries no rolls: players are told of any message that does, even a whisper.
      const secrets = cardFor(outcome, "gm");
      if (secrets.isEmpty) return;
      const whisper = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
      await ChatMessage.create({ speaker, content: Html.card(secrets), whisper });
    }
  };
})();
