import { startFinding } from "./find-units.js";
import { startSavingJournals } from "./save-journals.js";
import { showVerified } from "./verified.js";

// The script that `warcodex verify` writes beside the page calls it.
Object.assign(globalThis, { showVerified });
startFinding();
startSavingJournals();
