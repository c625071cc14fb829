// Describes a document: its text, its controls and the boxes that hold them.

import { cardOf, isTitle } from "./cards.js";
import { describe, groupOf, roleOf } from "./controls.js";
import { aimAt, faceOf, hintOf, textOf, tidy } from "./dom.js";
import { isVeiled, shows, survey } from "./layout.js";
import { memory } from "./memory.js";
import { passagesOf } from "./passages.js";

const MAX_PER_ROLE = 1000;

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
  const { point, cover } = aimAt(face);
  return !point && (!own || (cover !== undefined && places.get(cover)?.overlay !== own));
}

export function observe() {
  const { places, text, pieces } = survey();
  const veiled = isVeiled(places);
  /** @type {Record<number, string>} */
  const sections = {};
  /** @type {Record<string, number>} */
  const counts = {};
  const known = new Map();
  const controls = [];
  /** @type {import("./passages.js").Shown[]} */
  const visibleControls = [];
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
    const id = memory.controls.push({ element, words: control.text, url: control.url }) - 1;
    if (visible) visibleControls.push({ element, face, role, id });
    controls.push({
      ...control,
      id,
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
    language: document.documentElement.lang,
    text,
    passages: passagesOf(pieces, visibleControls, (overlay) => sectionId(overlay, sections, sectionText)),
    types: declaredTypes(),
    loading: document.readyState === "loading" || shown.some((element) => element.ariaBusy === "true"),
    controls,
    sections,
  };
}
