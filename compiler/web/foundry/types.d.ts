import type { Card, Data, Entry, Offer } from "../engine/types.js";
import type { Controller } from "./controller.js";
import type { ChangeQueue } from "./queue.js";

/** What targets/foundry/scripts.py writes for one system, besides the system itself. */
export interface Settings {
  moduleId: string;
  /** The ids that the journal with its save may have. */
  journals: { usual: string; own: string };
  stamp: string;
  /** A macro that has another was made from other rules, or by another warcodex. */
  build: string;
  /** The CSS of a battle's widgets. */
  fieldStyle: string;
  /** The uuid of each procedure's macro in the module. */
  macros: Record<string, string>;
  /** By the id of a game system, such as dnd5e. */
  games: Record<string, GameBindings>;
}

export interface GameBindings {
  kinds: Record<string, KindBinding>;
  /** For each built unit, the value at each path of its actor. */
  figures: Record<string, Record<string, Data>>;
}

export type Occasion = "onDamage" | "onTurn";

/** The path of an actor's bar, where its fields are read, and its actions for each occasion. */
export interface KindBinding extends Record<Occasion, string[]> {
  bar: string;
  reads: { field: string; path: string; means: Record<string, Data> | null }[];
}

export type Picked = Pick<TokenDocument.Implementation, "actor" | "name">;

/** What an action starts from. Tokens and `given` entries settle an input, and `answers` can be changed. */
export interface ActionRequest {
  picked?: Picked[][];
  given?: Record<string, Data>;
  answers?: Record<string, string>;
}

/** One GM's place in the queue that another's browser keeps. */
export interface Ticket {
  id: string;
  isDone: boolean;
}

/** The typings know only queries with fixed names. */
export interface Queried {
  name: string;
  query(name: string, ticket: Ticket, options?: { timeout: number }): Promise<unknown>;
}

export interface DamagePart {
  type?: string;
  properties?: Set<string>;
}

export interface DamageOptions {
  originatingMessage?: object;
}

/** What all the controllers of one campaign and system share. */
export interface Session {
  /** The newest. */
  controller: Controller;
  panel: foundry.applications.api.ApplicationV2 | null;
  /** What the panel shows. */
  drawn?: { element: Element; save: object; hasStaleActors: boolean };
  /** Those in the chat. */
  buttons: HTMLButtonElement[];
  queue: ChangeQueue;
}

/** What only Foundry keeps beside a save. */
export interface Notes {
  /** The id of the scene that was open when the battle began. */
  scene: string;
  /** The round that the battle's combat has reached, by its id. */
  rounds: Record<string, number>;
  /** The entries that began a battle. */
  starts: number[];
  /** The XP that an entry awarded, by its id. */
  awards: Record<string, number>;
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
