import type { Card, Control, Data, Encounter, Entry, Formula, MenuItem, Offer, System } from "../engine/types.js";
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
  /** By kind, the procedures that need no battle, each with its first input of that kind. */
  alone: Record<string, (MenuItem & { input: string })[]>;
  /** By the id of a game system. */
  raising(system: System): Record<string, Raising>;
}

/** How a unit is made from a creature's actor of one `type`, and what is written on its own. */
export interface Raising {
  kind: string;
  type: string;
  reads: KindBinding["reads"];
  writes: Record<string, Formula>;
}

/** All that a player's browser is told of the build. */
export interface ModuleSummary {
  id: string;
  systems: { id: string; name: string; hasPlayers: boolean }[];
}

/** What a GM's is told of the module's files. */
export interface ModuleData {
  /** For each pack, the digest of each document by its id. */
  contents: Record<string, Record<string, string>>;
  /** For each unit that can have an actor, the address of its picture and the uuid of its journal. */
  units: Record<string, { picture: string; journal: string }>;
  /** By system and then by edition, the address of a list of creatures. */
  bestiaries: Record<string, Record<string, string>>;
}

/** The body of a window. */
export interface Drawing {
  html: string;
  field: string;
}

export interface PanelOptions {
  stamp: string;
  hasStaleActors: boolean;
  deployable: Encounter[];
  dues: XpDue[];
  canPlace: boolean;
  canAssign: boolean;
  hasField: boolean;
}

/** The `key` and the `name` are blank for what the battle itself has earned. */
export interface XpDue {
  key: string;
  name: string;
  xp: number;
}

/** An action, with the entry that makes it one unit's. */
export interface UnitAction extends MenuItem {
  given: Record<string, Data>;
}

/** What a dialog needs of a form. One that is in another browser is fetched again by `refresh`. */
export interface DialogForm {
  title: string;
  about: string;
  answer(name: string, text: string): void;
  read(): { sections: Control[][] };
  refresh?(): Promise<void>;
}

export interface PlayerRequest {
  system: string;
  verb: "view" | "form" | "act";
  action?: string;
  answers?: [name: string, text: string][];
  /** The value that each control showed when the player sent it. */
  seen?: Record<string, string>;
}

export interface PlayerReply {
  problem?: string;
  drawing?: Drawing;
  form?: { title: string; about: string; sections: Control[][] };
}

/** What stays in the GMs' browsers. */
export type Kept = PartialCard | { reminder: string };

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
  query(name: string, data: object, options?: { timeout: number }): Promise<unknown>;
}

export interface DamagePart {
  value: number;
  type?: string;
  properties?: Set<string>;
}

export interface DamageOptions {
  ignore?: true | object;
  originatingMessage?: { getAssociatedActor(): Actor.Implementation | undefined };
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
  /** Only the module has players. */
  assignPlayers?(): Promise<void>;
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
  /** The key of the unit that had earned it, or a blank for the battle. */
  earners: Record<string, string>;
  /** The id of the user whom the GM gave each unit, by its key. */
  players: Record<string, string>;
  /** The status that last filled in a field, by the unit's key and the field's name. */
  statuses: Record<string, string>;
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
  /** A player's action is shown to all, whatever the GM's roll mode. */
  isForAll?: boolean;
}

export interface ExternalUnit {
  kind: string;
  actor: Actor.Implementation;
}

/** What the typings of Foundry 13 lack: one member each of version 14, Dice So Nice and dnd5e. */
export type DiceSoNice = { dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<boolean> } };
export type ChatMessage14 = typeof ChatMessage & { applyMode(message: object, mode?: string): void };
export type Dnd5eActor = Actor.Implementation & {
  applyDamage(damages: { value: number; type: string }[]): Promise<unknown>;
};
