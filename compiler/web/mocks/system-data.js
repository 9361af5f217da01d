/** The charts, options and units of a built system, as the data that figures.py compares. */
export function figuresOf({ charts, options, units }) {
  const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(([name, it]) => [name, change(it)]));
  const aboutRow = (row) => row[Object.getOwnPropertySymbols(row)[0]];
  function data(value) {
    if (typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(data);
    return { $row: [aboutRow(value).chart, aboutRow(value).key] };
  }
  return {
    charts: mapped(charts, ({ rows }) => rows.map((row) => ({ ...aboutRow(row), cells: row }))),
    options: mapped(options, data),
    units: Object.fromEntries(units.map(({ id, fields }) => [id, fields])),
  };
}
