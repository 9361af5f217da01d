// What the screen asks: an action's inputs, a unit's state, or the dice that were rolled.
const Forms = (() => {
  const { h, button } = Draw;

  function widget({ kind, name, value, options, min, example, about }, screen) {
    const shared = { id: `ask-${name}`, name, "aria-describedby": about && `about-${name}` };
    const answer = ({ target }) =>
      screen.answer(name, kind === "check" ? String(target.checked) : target.value);
    const make = (tag, own, children) => h(tag, Object.assign(shared, own), children);
    if (kind === "check") {
      return make("input", { type: "checkbox", checked: value === "true", onchange: answer });
    }
    if (kind === "select") {
      const choices = options.map(([key, text]) => h("option", { value: key }, text));
      return make("select", { value, onchange: answer }, choices);
    }
    // A phone's number pad has no minus sign.
    const inputmode = kind === "number" && min >= 0 ? "numeric" : undefined;
    const typing = { type: "text", inputmode, placeholder: example, autocomplete: "off" };
    return make("input", Object.assign(typing, { value, oninput: answer }));
  }

  function control(it, screen) {
    if (it.kind === "note")
      return h("p", { class: "faint" }, [it.label, it.value].filter(Boolean).join(": "));
    return h(
      "div",
      { key: it.name, class: `control ${it.kind}${it.depth ? " inner" : ""}` },
      h("label", { for: `ask-${it.name}` }, it.label),
      widget(it, screen),
      it.about && h("small", { id: `about-${it.name}` }, it.about),
    );
  }

  function sheet(name, screen, submit, title, body, buttons) {
    function onsubmit(event) {
      event.preventDefault();
      submit();
    }
    return h(
      "form",
      { key: name, class: "asking", "data-form": name, onsubmit },
      h("h3", {}, title),
      body,
      screen.problem && h("p", { class: "problem", role: "alert" }, screen.problem),
      h(
        "div",
        { class: "buttons" },
        buttons,
        button("Cancel", () => screen.cancel(), { class: "plain" }),
      ),
    );
  }

  const main = (text) => h("button", { id: "submit", class: "main" }, text);

  function inputs({ form, verb, resets }, screen) {
    const controls = [].concat(...form.read().sections).map((it) => control(it, screen));
    const body = [
      form.about && h("p", { class: "faint" }, form.about),
      h("div", { class: "controls" }, controls),
    ];
    const afresh = resets && button("Start afresh", () => screen.reset(resets));
    return sheet("inputs", screen, () => screen.submit(), form.title, body, [main(verb), afresh]);
  }

  function numbers({ count, sides, text }, screen) {
    const oninput = ({ target }) => screen.typeDice(target.value);
    const hint = count > 1 ? "What they show, with spaces between" : "What it shows";
    const inputmode = count > 1 ? undefined : "numeric";
    const box = { id: "dice", "data-dice": `${count}d${sides}`, inputmode, autocomplete: "off" };
    return h(
      "div",
      { class: "control" },
      h("label", { for: "dice" }, hint),
      h("input", Object.assign(box, { type: "text", value: text, oninput })),
    );
  }

  function symbols({ custom, count, sides }, screen) {
    const face = ({ [Runtime.ROW]: row }, place) =>
      button(row.label, () => screen.pressFace(row.low), {
        id: place ? undefined : "dice",
        class: "face",
      });
    const sofar = screen.dice.typed().map((it) => custom.row(Number(it)));
    return [
      h("p", {}, sofar.length ? `So far: ${Runtime.inWords(sofar)}` : "Press what each one shows."),
      h("div", { class: "buttons", "data-dice": `${count}d${sides}` }, custom.rows.map(face)),
    ];
  }

  function dice(question, screen) {
    const { count, sides, label, custom } = question;
    const what = custom ? `${count} × ${custom.title}` : `${count}d${sides}`;
    const rest = button("Roll the rest for me", () => screen.rollTheRest(), {
      id: "roll-the-rest",
    });
    const body = [
      label && h("p", { class: "faint" }, label),
      (custom ? symbols : numbers)(question, screen),
    ];
    return sheet("dice", screen, () => screen.enterDice(), `Roll ${what}`, body, [
      !custom && main("Enter"),
      rest,
    ]);
  }

  return { inputs, dice };
})();
