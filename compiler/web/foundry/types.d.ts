import type { Card, Data, Entry, Offer } from "../engine/types.js";
import type { Controller } from "./controller.js";

/** What targets/foundry/scripts.py writes for one system, besides the system itself. */
export interface Settings {
  moduleId: string;
  /** The ids that the journal with its save may have. */
  journals: { usual: string; own: string };
  stamp: string;
  /** By the id of a game system, such as dnd5e. */
  games: Record<string, GameBindings>;
}

export interface GameBindings {
  /** For each kind, the path of an actor's bar, and where its fields are read. */
  kinds: Record<string, { bar: string; reads: { field: string; path: string; means: Record<string, Data> | null }[] }>;
  /** For each built unit, the value at each path of its actor. */
  figures: Record<string, Record<string, Data>>;
}

/** What all the controllers of one campaign and system share. */
export interface Session {
  /** The newest. */
  controller: Controller;
  panel: DialogV2 | null;
  /** What the panel shows. */
  drawn?: { element: Element; save: object; hasStaleActors: boolean };
  /** Those in the chat. */
  buttons: HTMLButtonElement[];
  /** Ends when the last change has. */
  queue: Promise<unknown>;
}

/** What only Foundry keeps beside a save. */
export interface Notes {
  /** The round that each combat has reached. */
  rounds: Record<string, number>;
  /** The entries of the log that the combat tracker made. */
  ticks: number[];
  /** By the id of the entry that caused them. */
  losses: Record<string, Loss[]>;
}

/** What came off an actor's bar. */
export interface Loss {
  uuid: string;
  path: string;
  lost: number;
}

export type PartialCard = Pick<Card, "title"> & Partial<Card>;

/** An entry of the log, or anything else that is posted like one. */
export interface Post {
  title: string;
  public?: PartialCard | null;
  gm?: PartialCard | null;
  offers?: Offer[];
}

/** What a change leaves to be done. With no entry, nothing has changed. */
export interface Change {
  entry: Entry | Post | null;
  rolls?: Roll[];
  losses?: Loss[];
  /** 1 gives the losses back. */
  sign?: 1 | -1;
}

export interface ExternalUnit {
  kind: string;
  actor: Actor.Implementation;
}

/** What the typings of Foundry 13 lack: one member of version 14, and one of dnd5e. */
export type ChatMessage14 = typeof ChatMessage & { applyMode(message: object, mode?: string): void };
export type Dnd5eActor = Actor.Implementation & {
  applyDamage(damages: { value: number; type: string }[]): Promise<unknown>;
};
