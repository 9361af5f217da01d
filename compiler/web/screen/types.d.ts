import type { Chart, HostForm } from "../engine/types.js";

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

/** How a form was opened. */
export interface FormRequest {
  /** The id of its button, which gets the focus back. */
  opener: string;
  /** Of the action or table. An edit has none. */
  name?: string;
  /** What its main button says. */
  verb?: string;
  /** The key of a unit that it can start afresh. */
  resets?: string | false;
  /** The control to focus. */
  likely?: string;
}

export interface OpenForm extends FormRequest {
  form: HostForm;
}

/** Real dice that a person is asked for. */
export interface DiceQuestion {
  count: number;
  sides: number;
  about: string[];
  custom: Chart | null;
  /** The faces are the cards of a real deck. */
  isDraw: boolean;
  /** What has been typed so far. */
  text: string;
  resolve(faces: number[]): void;
  reject(reason: Error): void;
}
