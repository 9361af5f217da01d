// The data that the engine's modules and the hosts pass to each other.

import type { Roster } from "./roster.js";
import type { Run } from "./run.js";
import type { Runtime } from "./runtime.js";
import type { ROW, Stop, UNIT } from "./values.js";

// Values

/** A number, boolean, string, list, record, `Row` or `Unit`. The compiler has checked which. */
// biome-ignore lint/suspicious/noExplicitAny: its type is known only to the rules that it comes from.
export type Value = any;
/** A value as JSON, with `{ $row: [chart, key] }` for a row and `{ $unit: key }` for a unit. */
export type Data = Value;
export type Awaitable<T> = T | Promise<T>;
export type Values = Record<string, Value>;

export interface Row extends Values {
  [ROW]: { chart: string; key: string | number; label: string; low: number; high: number };
}

export interface Unit extends Values {
  /** The key of one that a rule makes is empty until a roster takes it in. */
  [UNIT]: { kind: Kind; key: string };
}

export type Audience = "public" | "gm";
/** Who may see something. Nobody sees what is sealed. */
export type Secrecy = Audience | "sealed";

// A system, as targets/javascript/definitions.py writes it

export interface System {
  id: string;
  name: string;
  runtime: typeof Runtime;
  charts: Record<string, Chart>;
  options: Values;
  kinds: Record<string, Kind>;
  /** A unit inside another has the path that leads to it as its id. */
  units: { id: string; kind: string; fields: Record<string, Data> }[];
  /** The id of each unit inside another, by the path that an older save may have for it. */
  formerIds: Record<string, string>;
  procedures: Action[];
  battles: Battle[];
  encounters: Encounter[];
  /** By procedure, what its dice are for. Only a host that tells of these two is built with them. */
  diceFor?: Record<string, Rule>;
  chances?: Record<string, Chance[]>;
}

/** Both rules take the action's inputs. */
export interface Chance {
  /** Gives a list of `{ label, names }`. */
  cases: Rule;
  /** It takes a case's `names` too, rolls dice, and may change the units that it is given. */
  test: Rule;
}

/** A battle that is ready to start. */
export interface Encounter {
  id: string;
  battle: string;
  /** The battle's given fields, as a save holds them. */
  entries: Record<string, Data>;
  /** The units that last as long as the battle, such as its sides. */
  made: SavedUnits;
  /** The keys of the rest, which keep their state from one battle to the next. */
  built: string[];
}

export interface Chart {
  title: string;
  rows: Row[];
  row(key: string | number): Row;
}

export interface DiceOptions {
  custom?: Chart | null;
  /** The least and the greatest face that is rolled once more. */
  reroll?: [number, number];
  explodes?: boolean;
  cards?: Row[];
  isFate?: boolean;
}

export interface Kind {
  name: string;
  title: string;
  fields: Field[];
  /** The fields behind a token's bar and its maximum, and values for what a token cannot tell. */
  token?: { bar: string; full: string | null; assumes: Values };
}

export type Rule = (run: Run, inputs: Values) => Value;
/** A value, or a `Rule` that works one out with no dice. `evaluate` takes either. */
export type Formula = Rule | Value;

/** A field of a unit, or an input of an action. Its formulas read the fields before it. */
export type Field = FieldBase & FieldType;

/** For a list, the type of its items. `of` names the chart of a row, or the kind of a unit. */
type FieldType =
  { type: "int" | "bool" | "text" | "other"; of?: never } | { type: "row"; of: string } | { type: "unit"; of: string };

interface FieldBase {
  name: string;
  label: string;
  /** Its label where the fields before it are known. */
  inPlay?: Formula;
  /** What each choice is called. It reads the choice under the field's own name. */
  choiceLabel?: Formula;
  about?: string;
  /** If it is a list, its least and greatest length. */
  items?: [number, number];
  choices?: string[];
  from?: Formula;
  min?: Formula;
  max?: Formula;
  default?: Formula;
  show?: Secrecy;
  /** A field with no role is given. */
  role?: "derived" | "state";
  changes?: boolean;
  quiet?: boolean;
  remember?: boolean;
  distinct?: boolean;
  /** Words that the rules compare a text with. Any spelling of one is read as it. */
  knownWords?: string[];
  /** For a given field that changes, the one that began as a copy of it and does not. */
  startKeptIn?: string;
  quietAtZero?: boolean;
  /** It starts full and runs down. */
  isGauge?: boolean;
  isPool?: boolean;
}

export interface MenuItem {
  name: string;
  title: string;
  about: string;
}

export interface Action extends MenuItem {
  inputs: Field[];
  rule: Rule;
  /** Its title, from `battle`. */
  inPlay?: Formula;
  /** For each step that has one, its label from the inputs. */
  stepsInPlay?: (Formula | null)[];
}

/** Its inputs and its state are those of the kind with the same name. */
export interface Battle {
  name: string;
  about: string;
  /** The names of the actions of each phase. */
  phases: Record<string, string[]>;
  actions: Action[];
  isOpen: Record<string, Formula>;
  ends: Formula;
  outputs: [label: Formula, value: Formula][];
  reminder: Formula;
  /** Gives a list of `RawWidget`. Only a host that draws them is built with it. */
  display?: Formula;
  eachRound: string | null;
  /** For a procedure's name, the action that is run in its place while that is in the phase. */
  instead: Record<string, string>;
  /** For each action that players may take, the units whose players may, and the kinds of those. */
  players: Record<string, { takers: Formula[]; kinds: string[] }>;
  /** The place among the outputs of the one that says who won. */
  winner: number | null;
  setup: Action | null;
}

// Running an action

export interface RollContext {
  /** For a draw: the card that each face stands for. */
  cards?: Row[];
  /** Why dice are rolled again, if they are. */
  why?: string;
  /** A roller gives 1 to 3 for these, which people read as −1, 0 and +1. */
  isFate?: boolean;
  /** The step's. */
  label: string;
  /** The faces of a custom die. */
  custom: Chart | null;
  /** The inputs of each call in progress, the action's first. */
  calls: Values[];
  /** The name of the procedure of each. */
  rules?: string[];
}

/** A host's dice, which give their faces. */
export type Roller = (count: number, sides: number, show: Secrecy, about: RollContext) => Awaitable<number[]>;

/** One step of an action, with the dice and the sentences of all that it called. */
export interface BreakdownLine {
  label: string;
  show: Secrecy;
  main: boolean;
  value: string | null;
  rolls: { sides: number; faces: number[]; isFate: boolean; show: Secrecy }[];
  notes: { text: string; show: Secrecy }[];
}

export interface Outcome {
  /** Copies of what was entered, in their new state. */
  inputs: Values;
  /** The same, as they were before. */
  before: Values;
  outputs?: Value;
  said: Record<Audience, string>;
  breakdown: BreakdownLine[];
  offers: { unit: Unit; damage: number; type: string }[];
}

/** The clauses of a loop. */
export interface Clauses {
  where?: (item: Value) => Value;
  by?: (item: Value) => Value;
}

/** An action that may be tried now. */
export interface Prepared {
  action: MenuItem & { inputs: Field[] };
  roster: Roster;
  /** The inputs that nobody is asked for. */
  known: Values;
  /** The battle, if the action is its start. */
  starts?: Battle;
  encounter?: Encounter;
}

// Saves, as docs/maintainers/formats.md describes them

export type SavedUnits = Record<string, Record<string, Data>>;

export interface Save {
  format: number;
  system: string;
  battle: string | null;
  units: SavedUnits;
  recent: string[];
  /** For each action of the battle, the unit that each input had last. A save may lack it. */
  picked?: Record<string, Record<string, string>>;
  /** Each field, as `kind.field`, that play has taken outside its range. */
  beyond?: string[];
  count: number;
  log: SavedEntry[];
  /** What can be redone, the next last. A save may lack it. */
  undone?: SavedEntry[];
}

export interface SavedEntry {
  id: number;
  public: Card | null;
  gm: Card | null;
  offers: SavedOffer[];
  applies: string | null;
  undo: { battle: string | null; units: SavedUnits };
}

export interface SavedOffer {
  unit: string;
  name: string;
  damage: number;
  type: string;
}

/** What one audience is told of an outcome. All of it is plain text. */
export interface Card {
  title: string;
  inputs: string[];
  says: string;
  lines: CardLine[];
}

export interface CardLine {
  label: string;
  main: boolean;
  value: string | null;
  dice: string[];
  notes: string[];
}

// What a host draws

/** An entry of the log. */
export interface Entry {
  id: number;
  title: string;
  public: Card | null;
  gm: Card | null;
  offers: Offer[];
  /** The keys of the units whose state it changed. */
  changed: string[];
}

export interface Offer extends SavedOffer {
  id: string;
  isApplied: boolean;
}

export interface Menu {
  actions: MenuItem[];
  battles: MenuItem[];
  procedures: MenuItem[];
  /** The action that starts a round, if it is legal now. */
  eachRound: string | null;
}

export interface Bar {
  field: string;
  value: number;
  /** Null if the rules give none. */
  max: number | null;
}

export interface FieldView {
  name: string;
  label: string;
  text: string;
  show: Secrecy;
  isBar: boolean;
  max: number | null;
}

export interface UnitView {
  key: string;
  kind: string;
  name: string;
  hasState: boolean;
  state: FieldView[];
  figures: FieldView[];
}

export interface GroupView {
  label: string;
  units: UnitView[];
}

export interface ResultView {
  label: string;
  text: string;
}

export interface BattleView {
  key: string;
  name: string;
  title: string;
  phase: string;
  isOver: boolean;
  state: FieldView[];
  groups: GroupView[];
  reminder: string;
  results: ResultView[];
}

/** As the rules give it, with the keys of docs/language.md. */
export interface RawWidget {
  kind: Widget["kind"];
  label: string;
  show: Audience | "roughly";
  value?: number;
  of?: number;
  stages?: Value[];
  faces?: Value[];
  unit?: Unit;
  from?: Unit;
  to?: Unit;
  parts?: RawWidget[];
  /** A tap opens this action, with the unit that it `picks` for that input. */
  action?: string;
  input?: string;
  picks?: Unit;
  /** Whose field the `value` is, if it is one that changes. */
  owner?: Unit;
  field?: string;
}

/** A part of the field, as one audience may see it. It is plain JSON. */
export interface Widget {
  kind: "group" | "card" | "bar" | "pips" | "track" | "dice" | "note" | "line" | "button";
  label: string;
  isSecret?: boolean;
  value?: number;
  max?: number;
  /** The value is in quarters, rounded up. */
  isRough?: boolean;
  /** A track's stages, or the faces of dice. */
  items?: string[];
  /** Of a card's unit, or of the one that a line starts from. */
  key?: string;
  to?: string;
  tap?: [action: string, input: string, key: string];
  edits?: [key: string, field: string];
  parts?: Widget[];
}

// Forms

export type Choice = [value: string, text: string, heading?: string];

/** What a control takes from its field. */
export interface Caption {
  label: string;
  about?: string;
  /** For an item of a list, the list's label and the item's place in it, from 1. */
  list?: string;
  place?: number;
}

export interface Control extends Caption {
  kind: "number" | "text" | "check" | "select" | "note" | "heading";
  /** Empty for what takes no answer. */
  name: string;
  value: string;
  /** 1 or more if it belongs to a unit. */
  depth: number;
  options?: Choice[];
  min?: number;
  max?: number;
  example?: string;
  /** It is seldom changed, so a host may fold it away. */
  isMinor?: boolean;
  /** Its answer is what the reading's `problem` is about. */
  isAtFault?: boolean;
}

export interface FormReading {
  /** The controls of each input. */
  sections: Control[][];
  entered: Values;
  problem: Stop | null;
}

/** A form as a host has it. Each reading is of the state as it then is. */
export interface HostForm {
  title: string;
  about: string;
  answer(name: string, text: string): void;
  read(): FormReading;
  /** The name of its action, and a value for each input as the answers stand. Null while one is amiss. */
  proposal?(): { name: string; inputs: Values } | null;
  /** Null if nothing changed. A form that edits a unit needs no dice. */
  submit(roller?: Roller): Promise<Entry | null>;
}
