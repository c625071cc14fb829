// Runs among the page's own scripts, where alone DevTools lists their listeners, and tells `view.js`.
(() => {
  const { getEventListeners } = /** @type {{getEventListeners?: (target: EventTarget) => object}} */ (globalThis);
  const wanted = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "focus"];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const target of [root, ...root.querySelectorAll("*")]) {
      if (target instanceof Element && target.shadowRoot) roots.push(target.shadowRoot);
      const listeners = getEventListeners?.(target) ?? {};
      const detail = wanted.filter((type) => type in listeners).join(" ");
      if (detail) target.dispatchEvent(new CustomEvent("agentglass-listeners", { detail, composed: true }));
    }
  }
})();
