import { startFinding } from "./find-units.js";
import { showVerified } from "./verified.js";

// The script that `warcodex verify` writes beside the page calls it.
Object.assign(globalThis, { showVerified });
startFinding();
