// Lets a real click through only to the control that the guard judged.
//
// It runs before the page's own scripts in every frame, so its listeners come first. Whatever slides under the
// pointer between the aim and the click gets no event.
{
  /** @type {import("../page/script/press.js").Gate} */
  const gate = { accepts: () => false, listen };
  /** @param {Event} event */
  const check = (event) => {
    if (!event.isTrusted || gate.accepts(event)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  function listen() {
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      addEventListener(type, check, true);
    }
  }
  listen();
  Object.assign(globalThis, { agentreadyGate: gate });
}
