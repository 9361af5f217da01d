import type { Callback, Members } from "../types.js";
import type { View } from "./view.js";

export interface HtmlElement {
  tag: string;
  attributes: Record<string, string>;
  children: HtmlNode[];
  /** What a person has entered in it. */
  typed?: string;
  listeners?: [type: string, listener: Callback][];
  /** What the script under test gets for it. */
  element?: Members;
}

export type HtmlNode = HtmlElement | string;

/** A world to open. */
export interface Setting {
  generation?: 13 | 14;
  /** The id of the game system. */
  game?: string;
  version?: string;
  packs?: Record<string, { type: string; documents: Members[] }>;
  /** The id of a journal, and the save that it holds. */
  journal?: string;
  flag?: string;
  otherFlags?: Record<string, string>;
  /** The script that every browser loads. Without it, the GM's script is run at once. */
  start?: string;
  /** The text that the server has at each address. */
  files?: Record<string, string>;
  hasDiceSoNice?: boolean;
}

/** Who the user is during one step, and what they do when they are asked. */
export interface Step {
  isGM?: boolean;
  isActiveGM?: boolean;
  /** The active GM's browser does not answer. */
  isOtherAway?: boolean;
  /** The id of the player who takes this step, in their own browser. */
  player?: string;
  isGmAway?: boolean;
  /** The roll mode. */
  mode?: string;
  /** Null closes the dialog. */
  answers?: [control: string, text: string][] | null;
  faces?: number[];
  /** The ids of tokens. */
  select?: string[];
  target?: string[];
}

/** What happened during one step. */
export interface Seen {
  error: string | null;
  sides: number[];
  /** How many dice a GM who enters them by hand would be asked for. */
  byHand: number;
  queries: object[];
  /** The changes of hit points that dnd5e showed over a token. */
  floated: number[];
  messages: object[];
  warnings: string[];
  dialogs: number;
  controls: Record<string, { type: string; value: string }>;
}

export interface ChatEntry {
  content: string;
  message?: Members;
  view?: View;
}
