document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = button.closest(".copyable").querySelector(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  button.textContent = (await copy(source)) ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Some browsers keep the clipboard from a page that was opened as a file.
    source.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}
