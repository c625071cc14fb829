// The page's text in passages, each with the controls that it stands beside.

import { hintOf, lineage, tidy } from "./dom.js";
import { says } from "./words.js";

/**
 * @typedef {object} Piece A visible text node.
 * @property {string} text
 * @property {Element} parent
 * @property {import("./layout.js").Place} place
 */

/** @typedef {{element: Element, face: Element, role: string, id: number}} Shown A visible control. */

const MAX_PASSAGES = 3000;
const MAX_PASSAGE_TEXT = 1500;

/**
 * Joins text nodes into passages. A link inside a sentence is part of it; any other control's text stands alone.
 * @param {Piece[]} pieces
 * @param {Shown[]} controls
 */
function join(pieces, controls) {
  const owners = new Map(controls.map((control) => [control.face, control]));
  /** @type {(Piece & {owner?: Shown})[]} */
  const passages = [];
  const inSentence = new Set();
  for (const piece of pieces) {
    const last = passages.at(-1);
    if (piece.text === " ") {
      if (last) last.text += " ";
      continue;
    }
    const owner = lineage(piece.parent)
      .map((outer) => owners.get(outer))
      .find(Boolean);
    const continues = last?.place.block === piece.place.block;
    const isQuoted = continues && owner?.role === "link" && !last?.owner;
    if (isQuoted) inSentence.add(owner);
    if (last && (isQuoted || (owner ? last.owner === owner : continues && !last.owner))) {
      last.text += continues ? piece.text : `\n${piece.text}`;
    } else {
      passages.push({ ...piece, owner });
    }
  }
  return { passages: passages.slice(0, MAX_PASSAGES), inSentence };
}

/**
 * The passages in reading order. `beside` spans the ids of the controls in the smallest box around a passage that
 * holds a button or a link of its own.
 * @param {Piece[]} pieces
 * @param {Shown[]} controls
 * @param {(overlay: Element | null) => number | null} idOf
 */
export function passagesOf(pieces, controls, idOf) {
  const { passages, inSentence } = join(pieces, controls);
  /** @type {Map<Element, {beside: [number, number], acts: boolean}>} */
  const boxes = new Map();
  for (const control of controls) {
    const acts = control.role === "button" || (control.role === "link" && !inSentence.has(control));
    for (const outer of lineage(control.element)) {
      const box = boxes.get(outer);
      boxes.set(outer, { beside: [box?.beside[0] ?? control.id, control.id], acts: acts || box?.acts === true });
    }
  }
  return passages.map(({ text, parent, place, owner }) => {
    const line = lineage(parent);
    const depth = line.findIndex((outer) => boxes.get(outer)?.acts);
    return {
      text: tidy(text.replaceAll("\n", " | "), MAX_PASSAGE_TEXT),
      region: place.region,
      overlay: idOf(place.overlay),
      owner: owner?.id ?? null,
      beside: boxes.get(line[depth])?.beside ?? null,
      describes: line.slice(0, depth).some((outer) => says("description", hintOf(outer))),
    };
  });
}
