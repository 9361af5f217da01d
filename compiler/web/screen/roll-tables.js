/** A roll on a table, shaped like the engine's forms. It may decide a secret, so it is GM only. */
function tableForm(engine, { name, dice: [count, sides] }) {
  const { title, row } = engine.system.charts[name];
  return {
    read: () => ({ sections: [] }),
    async submit(roller) {
      const faces = await roller(count, sides, "gm", { label: title, custom: null, calls: [] });
      const total = Runtime.builtins.sum(faces);
      const result = row(total);
      const line = {
        label: "",
        main: false,
        value: count > 1 ? String(total) : null,
        dice: [`d${sides}: ${Runtime.inWords(faces)}`],
        notes: result.text ? [Runtime.inWords(result.text)] : [],
      };
      const card = { title, inputs: [], says: Runtime.inWords(result), lines: [line] };
      return engine.commit({}, { gm: card });
    },
  };
}
