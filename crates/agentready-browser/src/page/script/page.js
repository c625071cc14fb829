// The two things that a driver asks of a page: describe yourself, and activate this control.

import { cardOf, isTitle } from "./cards.js";
import { describe, destinationOf, groupOf, roleOf, wordsOn } from "./controls.js";
import { aimAt, faceOf, hintOf, textOf, tidy } from "./dom.js";
import { isVeiled, shows, survey } from "./layout.js";

/**
 * @typedef {object} Memory What lasts from one call to the next in one document.
 * @property {{element: Element, words: string, url: string | null}[]} controls
 * @property {WeakMap<Element, Element>} covers What was in the way when a control was last tried.
 * @property {WeakMap<Element, number>} ids
 * @property {number} count
 */

const MAX_PER_ROLE = 1000;

const world = /** @type {{agentreadyMemory?: Memory}} */ (globalThis);
const memory = (world.agentreadyMemory ??= {
  controls: [],
  covers: new WeakMap(),
  ids: new WeakMap(),
  count: 0,
});

/** The schema.org and Open Graph types that the page declares. */
function declaredTypes() {
  const blocks = [...document.querySelectorAll("script[type='application/ld+json']")];
  const linked = blocks.flatMap((block) => [
    ...(block.textContent ?? "").matchAll(/"@type"\s*:\s*\[?\s*"(\w+)"/g),
  ]);
  const items = [...document.querySelectorAll("[itemtype], meta[property='og:type']")];
  const written = items.map((item) =>
    (item.getAttribute("itemtype") ?? item.getAttribute("content"))?.split("/").pop(),
  );
  return [
    ...new Set([...linked.map((match) => match[1]), ...written].map((type) => tidy(type).toLowerCase())),
  ];
}

/**
 * The form, overlay or card that an element is. Its id lasts as long as it does.
 * @param {Element | null} element
 * @param {Record<number, string>} sections Receives the section's text.
 * @param {(element: Element) => string} read
 */
function sectionId(element, sections, read) {
  if (!element) return null;
  const id = memory.ids.get(element) ?? memory.count++;
  memory.ids.set(element, id);
  sections[id] ??= read(element);
  return id;
}

/** @param {Element} element */
function sectionText(element) {
  return `${hintOf(element)} ${textOf(element, 1500)}`;
}

/** @param {Element} element */
function formOf(element) {
  return (
    ("form" in element && element.form instanceof Element ? element.form : null) ?? element.closest("form")
  );
}

/**
 * @param {Element} face
 * @param {Map<Element, import("./layout.js").Place>} places
 * @param {boolean} veiled
 */
function isCovered(face, places, veiled) {
  const earlier = memory.covers.get(face);
  if (earlier && places.get(earlier)?.hidden === false && shows(earlier)) return true;
  const own = places.get(face)?.overlay;
  if (!own && !veiled) return false;
  const { part, cover } = aimAt(face);
  return !part && (!own || (cover !== undefined && places.get(cover)?.overlay !== own));
}

export function observe() {
  const { places, text } = survey();
  const veiled = isVeiled(places);
  /** @type {Record<number, string>} */
  const sections = {};
  /** @type {Record<string, number>} */
  const counts = {};
  const known = new Map();
  const controls = [];
  memory.controls = [];
  for (const [element, place] of places) {
    const role = roleOf(element, place.startsPointer && !place.hidden);
    if (!role) continue;
    const face = faceOf(element);
    const visible = places.get(face)?.hidden === false && shows(face);
    if ((!visible && role !== "link") || (counts[role] = (counts[role] ?? 0) + 1) > MAX_PER_ROLE) continue;
    const card = visible && place.region === "main" ? cardOf(element, known) : null;
    const [group, label] = role === "choice" ? groupOf(element) : [null, ""];
    const control = describe(element, role, visible);
    controls.push({
      ...control,
      id: memory.controls.push({ element, words: control.text, url: control.url }) - 1,
      region: place.region,
      covered: visible && isCovered(face, places, veiled),
      title: isTitle(element, card),
      after_price: place.afterPrice ?? false,
      form: sectionId(formOf(element), sections, sectionText),
      overlay: sectionId(place.overlay, sections, sectionText),
      card: sectionId(card, sections, textOf),
      group: sectionId(group, sections, () => label),
    });
  }
  const shown = [...places].filter(([, place]) => !place.hidden).map(([element]) => element);
  const heading = shown.find(
    (element) => element.localName === "h1" && places.get(element)?.region === "main",
  );
  return {
    schema_version: 1,
    url: location.href,
    title: tidy(document.title),
    heading: heading ? textOf(heading) : "",
    text,
    types: declaredTypes(),
    loading: document.readyState === "loading" || shown.some((element) => element.ariaBusy === "true"),
    controls,
    sections,
  };
}

/**
 * Clicks a control of the last observation, unless it has changed or something lies over it.
 *
 * The check and the click are one task, so no other control can slide under the pointer between them.
 * @param {number} id
 */
export function activate(id) {
  const seen = memory.controls[id];
  if (!seen?.element.isConnected) return false;
  const { element } = seen;
  if (wordsOn(element) !== seen.words || destinationOf(element) !== seen.url) return false;
  const face = faceOf(element);
  for (const block of /** @type {const} */ (["center", "start", "end"])) {
    face.scrollIntoView({ block, inline: "center", behavior: "instant" });
    const { part, cover } = aimAt(face);
    if (part) return press(element, part);
    memory.covers.set(face, cover ?? face);
  }
  return false;
}

/**
 * @param {Element} element
 * @param {Element} part
 */
function press(element, part) {
  memory.covers.delete(faceOf(element));
  if (element instanceof HTMLOptionElement) {
    element.selected = true;
    for (const type of ["input", "change"])
      faceOf(element).dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    return true;
  }
  // The events go to the control itself, because a part of it may be another control.
  const { left, top, width, height } = part.getBoundingClientRect();
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    detail: 1,
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    element.dispatchEvent(
      new PointerEvent(type, { ...init, view: window, pointerType: "mouse", isPrimary: true }),
    );
  }
  return true;
}
