import type { Data, Save, System } from "../engine/types.js";

/** One system, as targets/mod writes it. */
export interface Game {
  system: System;
  stamp: string;
  /** For each kind that is made from a token, where its fields are read, and what the words there mean. */
  reads: Record<string, { field: string; path: string; means: Record<string, Data> }[]>;
}

/** What `!warcodex install` makes. */
export interface Contents {
  macros: { name: string; action: string; isTokenAction: boolean }[];
  tables: { name: string; items: [name: string, weight: number][] }[];
  handouts: { id: string; name: string; notes: string; isPublic: boolean }[];
}

/** docs/maintainers/roll20.md describes it. */
export interface Store {
  format: number;
  module: string;
  bar: number;
  system: string;
  saves: Record<string, Save>;
  links: Record<string, Link>;
  installed: Record<string, string>;
  written: Record<string, number>;
  handed?: Record<string, Record<string, string>>;
  isGmOnly?: boolean;
}

/** A token that stands for a unit. */
export interface Link {
  system: string;
  key: string;
  /** What the bar and the unit last agreed on. So it is known which of them has changed. */
  value: number | null;
}

export type Answer = [control: string, text: string];

export interface Command {
  verb: string;
  words: string[];
  answers: Answer[];
}

/** HTML, or something falsy that is left out. */
export type Part = string | false | 0 | null | undefined;
