/**
 * What a sandbox calls, for a host's mock whose `jobs` may be async. The caller cannot wait for a
 * promise with a time limit, so it starts a job, and collects the result once the promises have
 * run. A job that gives a function is looked at only then.
 */
export function serve(jobs) {
  let result;

  function start(job, parameters) {
    result = () => ({ error: "it waits for something that never happens" });
    (async () => jobs[job](...JSON.parse(parameters)))().then(
      (value = null) => (result = () => ({ value: typeof value === "function" ? value() : value })),
      (error) => (result = () => ({ error: String(error) })),
    );
  }

  return { start, collect: () => JSON.stringify(result()) };
}

export const AsyncFunction = (async () => {}).constructor;
