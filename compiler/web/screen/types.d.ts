import type { BattleView, Chart, Entry, HostForm, Roller, Widget } from "../engine/types.js";

export type { Child, Properties, Tag } from "../widgets/types.js";

export type ControlEvent = { target: HTMLInputElement };

export interface CampaignId {
  moduleId: string;
  /** Otherwise the id comes from the title. */
  hasOwnId: boolean;
}

/** Its title and rows are among the system's charts. */
export interface RollTable {
  name: string;
  about: string;
  /** None if it is rolled by the procedure of the same name. */
  dice: [count: number, sides: number] | null;
  isMadeUp: boolean;
}

/** What the screen needs of a system, and other hosts do not. */
export interface Extras {
  tables: RollTable[];
  /** Of the procedures that roll dice, by name. */
  titles: Record<string, string>;
  /** Players see some bar only roughly, so they are told no figure by which to work it out. */
  hidesFigures: boolean;
}

/** The address of each unit's picture, by its id. One inside another, as a party's hero is, has its file's id there. */
export type Pictures = Map<string, string>;

/** What a form is for. It is stored, so that the form can be opened again. */
export interface FormRequest {
  kind: "battles" | "actions" | "procedures" | "table" | "edit";
  /** Of the action or table, or the key of the unit to edit. */
  name: string;
}

/** The controls that a person has changed, in order. */
export type Answers = [name: string, text: string][];

export interface OpenForm extends FormRequest {
  form: HostForm;
  answers: Answers;
  /** It opened with answers from an earlier time. */
  isResumed: boolean;
}

export interface StoredDrafts {
  open: FormRequest | null;
  dice: DiceDraft | null;
  typed: Record<string, Answers | undefined>;
  /** The keys of the units that each list of a battle last started with. */
  lists: Record<string, string[]>;
}

/** All that the players' window is sent. */
export interface Bulletin {
  title: string;
  phase: string;
  ending: string;
  /** Only if its rules ask for no widgets. */
  battle: BattleView | null;
  display: Widget[];
  log: Entry[];
  /** Of the units that have a card. */
  pictures: [key: string, address: string | undefined][];
}

export interface Die {
  sides: number;
  about: string;
}

export type TypedDie = Die & { face: number };

/** How far a person has got with the real dice of one action. */
export interface Typing {
  given: TypedDie[];
  /** The first die of the open question, and what has been typed for that. */
  next: Die;
  text: string;
}

export interface DiceDraft extends Typing {
  /** Null once the question has been closed. */
  request: FormRequest | null;
  answers: Answers;
}

export interface DiceHost {
  /** There is a new question. */
  onAsk(): void;
  onChange(typing: Typing): void;
  /** Runs the action again, with no effect. */
  rehearse(roller: Roller): Promise<unknown>;
}

export interface WantedRoll extends Die {
  count: number;
  custom: Chart | null;
}

/** Real dice that a person is asked for. */
export interface DiceQuestion {
  /** The roll at hand, and those that are sure to follow. */
  rolls: WantedRoll[];
  /** The faces are the cards of a real deck. */
  isDraw: boolean;
  /** What has been typed so far. */
  text: string;
  resolve(nothing: undefined): void;
  reject(reason: Error): void;
}
