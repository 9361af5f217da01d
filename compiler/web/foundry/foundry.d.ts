// What fvtt-types must be told of a world that has our module.
import "fvtt-types";

type Source = { warcodex: { source: string } };

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface FlagConfig {
    Actor: Source & { world: { warcodex: Record<string, string | number>; "warcodex-module": string } };
    JournalEntry: Source & { world: Record<string, string> };
    JournalEntryPage: Source;
    Macro: Source;
    RollTable: Source;
    TableResult: Source;
  }
  interface RequiredModules {
    warcodex: true;
  }
  // dnd5e has no typings, so nothing under an actor's `system` is checked.
  interface SourceConfig {
    Actor: { npc: Record<string, unknown> };
  }
  interface ModuleConfig {
    warcodex: { api: Map<string, import("./controller.js").Controller> };
  }
}

declare global {
  type DialogV2 = foundry.applications.api.DialogV2;
}
