// @ts-check
// Puts a copy button on each block of code. Without scripts, one click on the code still selects all of it.

/**
 * @param {HTMLElement} block
 * @returns {Promise<boolean>} Whether the code reached the clipboard.
 */
async function copy(block) {
  try {
    await navigator.clipboard.writeText(block.textContent ?? "");
    return true;
  } catch {
    // A page that is not served securely has no clipboard, so the reader copies the selection.
    getSelection()?.selectAllChildren(block);
    return false;
  }
}

for (const block of document.querySelectorAll("pre")) {
  const button = document.createElement("button");
  button.className = "copy";
  button.textContent = "Copy";
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    button.textContent = (await copy(block)) ? "Copied" : "Selected: copy it now";
    setTimeout(() => {
      button.textContent = "Copy";
    }, 3000);
  });
  block.before(button);
}
