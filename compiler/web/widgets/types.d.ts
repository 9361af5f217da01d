/** A description of an element. Properties that start with `on` are listeners, and `key` is its identity. */
export interface Tag {
  tag: string;
  properties: Properties;
  children: (Tag | string)[];
}

export type Properties = Record<string, unknown>;
/** Arrays are flattened, and what is falsy is left out. */
export type Child = Tag | string | false | 0 | null | undefined | Child[];

/** What a host brings to the drawing of a field. */
export interface FieldHost {
  /** The address of a unit's picture. One with none gets an emblem. */
  pictureOf?(key: string): string | undefined;
  /** The actions that a tap may open. Without them, as for players, nothing can be pressed. */
  actions?: string[];
}
