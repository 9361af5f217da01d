// How the page reaches the application: over HTTP, or through a worker.

/**
 * @typedef {object} Connection
 * @property {(url: string, body?: FormData) => Promise<Response>} send A POST if there is a body.
 * @property {(url: string) => void} open Shows a built page in a new tab.
 * @property {() => void} [onZipSaved]
 */

/**
 * What a POST is answered with.
 * @typedef {object} Reply
 * @property {string} [go] The page to show next.
 * @property {string} [said] What was done.
 * @property {string} [undo] What Undo would take back.
 * @property {string} [refusal] HTML that says why nothing was done.
 * @property {string} [page] HTML for the whole page.
 * @property {string} [part] HTML for the part that the form names.
 * @property {string} [version] Of the file that was edited.
 * @property {string} [campaign] The version of all its files.
 * @property {string} [title]
 * @property {Record<string, string>} [edit] An edit for the page to make.
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Record<string, string>} fields */
export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return data;
}
