// The part of Roll20's Mod sandbox that the script uses.

type Roll20Properties = Record<string, string | number | boolean | undefined>;

interface Roll20Object {
  id: string;
  get(property: "width" | "snapping_increment"): number;
  get(property: string): string;
  get(property: "notes", callback: (notes: string) => void): void;
  set(properties: Roll20Properties): void;
  setWithWorker(properties: Roll20Properties): void;
  remove(): void;
}

interface Roll20Message {
  type: string;
  content: string;
  playerid: string;
  rolltemplate?: string;
  selected?: { _id: string; _type: string }[];
  inlinerolls?: { results: { total: number } }[];
}

declare const state: Record<string, import("./types.js").Store | undefined>;

declare function on(event: "ready", handler: () => void): void;
declare function on(event: "chat:message", handler: (message: Roll20Message) => void): void;
declare function on(event: "add:graphic" | `change:graphic:${string}`, handler: (token: Roll20Object) => void): void;
declare function on(
  event: "change:campaign:turnorder",
  handler: (campaign: Roll20Object, before: { turnorder: string }) => void,
): void;
declare function Campaign(): Roll20Object & { sandboxVersion?: string };
declare function sendChat(speaker: string, text: string, callback: undefined, options: { noarchive: boolean }): void;
declare function log(text: string): void;
declare function setTimeout(callback: (nothing: undefined) => void, milliseconds: number): void;
declare function playerIsGM(playerId: string): boolean;
declare function randomInteger(sides: number): number;

declare function getObj(type: string, id: string): Roll20Object | undefined;
declare function findObjs(properties: Roll20Properties): Roll20Object[];
declare function createObj(type: string, properties: Roll20Properties): Roll20Object;
declare function getSheetItem(characterId: string, name: string): Promise<string | undefined>;

// Other scripts, which a game may or may not have.
declare const TokenMod: { ObserveTokenChange?(handler: (token: Roll20Object) => void): void } | undefined;
declare const HealthColors: { Update?(token: Roll20Object, before: object): void } | undefined;
