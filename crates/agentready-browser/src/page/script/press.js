// Presses a control of the last observation, unless it has changed or something lies over it.

import { destinationOf, wordsOn } from "./controls.js";
import { aimAt, faceOf, isOwnPart } from "./dom.js";
import { memory } from "./memory.js";

/**
 * @typedef {object} Gate What `click_gate.js` leaves in a document of our own Chromium.
 * @property {(event: Event) => boolean} accepts
 * @property {() => void} listen
 */

const gate = /** @type {{agentreadyGate?: Gate}} */ (globalThis).agentreadyGate;

/** @param {number} id */
function unchanged(id) {
  const seen = memory.controls[id];
  const isSame =
    seen?.element.isConnected &&
    wordsOn(seen.element) === seen.words &&
    destinationOf(seen.element) === seen.url;
  return isSame ? seen.element : null;
}

/**
 * Scrolls until a point of the control is free.
 * @param {Element} element
 */
function reveal(element) {
  const face = faceOf(element);
  for (const block of /** @type {const} */ (["center", "start", "end"])) {
    face.scrollIntoView({ block, inline: "center", behavior: "instant" });
    const { point, cover } = aimAt(face);
    if (point) {
      memory.covers.delete(face);
      return point;
    }
    memory.covers.set(face, cover ?? face);
  }
  return null;
}

/**
 * Clicks by script. The check and the click are one task, so no other control can come between them.
 * @param {number} id
 */
export function activate(id) {
  const element = unchanged(id);
  const point = element && reveal(element);
  if (!element || !point) return false;
  if (element instanceof HTMLOptionElement) {
    element.selected = true;
    for (const type of ["input", "change"])
      faceOf(element).dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    return true;
  }
  const init = { bubbles: true, cancelable: true, composed: true, detail: 1, view: window };
  const pointer = { clientX: point.x, clientY: point.y, pointerType: "mouse", isPrimary: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    element.dispatchEvent(new PointerEvent(type, { ...init, ...pointer }));
  }
  return true;
}

/**
 * Opens the gate for a control and gives the point for a real click. Where none can be made, it clicks by script
 * and says whether that worked.
 * @param {number} id
 */
export function aim(id) {
  const element = unchanged(id);
  const point = element && reveal(element);
  if (!element || !point) return false;
  if (!gate || !point.isOwn || element instanceof HTMLOptionElement) return activate(id);
  memory.click = { id, outcome: "lost" };
  const { click } = memory;
  gate.listen();
  gate.accepts = (event) => {
    const [target] = event.composedPath();
    const isMeant =
      target instanceof Element &&
      unchanged(id) !== null &&
      (target === element || isOwnPart(target, faceOf(element)));
    if (click.outcome === "lost") click.outcome = isMeant ? "hit" : "stopped";
    return isMeant && click.outcome === "hit";
  };
  return point;
}

/** Closes the gate and says whether the click reached its control. One that never came is made by script. */
export function landed() {
  const { click } = memory;
  memory.click = undefined;
  if (gate) gate.accepts = () => false;
  // A new document remembers no click, so that click has worked.
  return click?.outcome === "lost" ? activate(click.id) : click?.outcome !== "stopped";
}
