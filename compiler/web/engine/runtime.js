// The one name through which emitted code, and `verify` after it, reach the engine.

import { builtins } from "./builtins.js";
import { has } from "./data.js";
import { checkEntry } from "./inputs.js";
import { evaluate, Run } from "./run.js";
import { chart, emptyUnit, LIMITS, ROW, Stop, UNIT } from "./values.js";

export const Runtime = { builtins, chart, checkEntry, emptyUnit, evaluate, has, LIMITS, ROW, Run, Stop, UNIT };
