// What lasts from one call to the next in one document.

/**
 * @typedef {object} Memory
 * @property {{element: Element, words: string, url: string | null}[]} controls Those of the last observation.
 * @property {WeakMap<Element, Element>} covers What was in the way when a control was last tried.
 * @property {WeakMap<Element, number>} ids The id of each form, overlay, card and group.
 * @property {number} count How many such ids were given out.
 * @property {{id: number, outcome: "lost" | "hit" | "stopped"}} [click] The real click that is under way.
 */

const world = /** @type {{agentreadyMemory?: Memory}} */ (globalThis);

/** @type {Memory} */
export const memory = (world.agentreadyMemory ??= {
  controls: [],
  covers: new WeakMap(),
  ids: new WeakMap(),
  count: 0,
});
