document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const source = button.closest(".copyable")?.querySelector(button.dataset.copy ?? "");
  if (!source) return;
  button.dataset.label ??= button.textContent;
  button.textContent = (await copy(source)) ? "Copied" : "Press Ctrl+C";
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), 2000);
});

/** @param {Element} source */
async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Some browsers keep the clipboard from a page that was opened as a file.
    source.closest("details")?.setAttribute("open", "");
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}
