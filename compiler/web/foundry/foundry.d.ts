// What fvtt-types must be told of a world that has our module.
import "fvtt-types";

type Source = { warcodex: { source: string; digest?: string; text?: number } };
type DamageOptions = import("./types.js").DamageOptions;
type DamagePart = import("./types.js").DamagePart;

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface FlagConfig {
    Actor: Source & {
      core: { sheetClass: string };
      world: { warcodex: Record<string, string | number>; "warcodex-module": string };
    };
    Item: Source;
    JournalEntry: Source & { world: Record<string, string> };
    JournalEntryPage: Source;
    Macro: Source;
    RollTable: Source;
    TableResult: Source;
  }
  namespace Hooks {
    interface HookConfig {
      // The typings lack it. dnd5e.mjs of dnd5e 5.3 listens to it.
      getActorContextOptions: (directory: object, entries: object[]) => void;
      "dnd5e.preUseActivity": (activity: { actor: Actor.Implementation | null; item: object }) => false | undefined;
      "dnd5e.preCalculateDamage": (actor: Actor.Implementation, parts: DamagePart[], options: DamageOptions) => void;
      "dnd5e.preApplyDamage": (
        actor: Actor.Implementation,
        amount: number,
        updates: object,
        options: DamageOptions,
      ) => false | undefined;
    }
  }
  interface RequiredModules {
    warcodex: true;
  }
  // dnd5e has no typings, so nothing under an actor's `system` is checked.
  interface SourceConfig {
    Actor: { npc: Record<string, unknown> };
    Item: { feat: Record<string, unknown> };
  }
  interface ModuleConfig {
    warcodex: { api: import("./module.js").ModuleApi };
  }
}

declare global {
  type DialogV2 = foundry.applications.api.DialogV2;
}
