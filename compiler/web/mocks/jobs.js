/** @import { Callback } from "./types.js" */

/**
 * What a sandbox calls, for a host's mock whose `jobs` may be async. The caller cannot wait for a
 * promise with a time limit, so it starts a job, and collects the result once the promises have
 * run. A job that gives a function is looked at only then.
 * @param {Record<string, Callback>} jobs
 */
export function serve(jobs) {
  /** @type {() => { value: unknown } | { error: string }} */
  let result;

  /** @param {string} job @param {string} parameters */
  async function start(job, parameters) {
    result = () => ({ error: "it waits for something that never happens" });
    try {
      const value = (await jobs[job](...JSON.parse(parameters))) ?? null;
      result = () => ({ value: typeof value === "function" ? value() : value });
    } catch (error) {
      result = () => ({ error: String(error) });
    }
  }

  return {
    start: (/** @type {string} */ job, /** @type {string} */ parameters) => void start(job, parameters),
    collect: () => JSON.stringify(result()),
  };
}

export const AsyncFunction = /** @type {new (...source: string[]) => Callback} */ ((async () => {}).constructor);
