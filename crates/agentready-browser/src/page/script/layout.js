// One pass over the page: where each element lies, whether it shows, and the page's text.

import { childrenOf, cut, elementAt, generatedText, hintOf, lineage } from "./dom.js";
import { hasPrice, says } from "./words.js";

/**
 * @typedef {object} Place
 * @property {"main" | "navigation" | "footer" | "overlay"} region
 * @property {Element | null} overlay
 * @property {Element | null} block The box whose lines its text is part of.
 * @property {boolean} hidden
 * @property {boolean} struck Its text is crossed out, as an old price is.
 * @property {boolean} inContent Inside `main` or `article`, whose headers are not the site's.
 * @property {boolean} pointer The cursor is a hand.
 * @property {boolean} startsPointer The cursor is a hand here and not on the parent.
 * @property {boolean} [afterPrice] A price stands earlier on the page.
 */

const MAX_ELEMENTS = 40000;
const MAX_TEXT = 20000;
const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]";
const NAVIGATION = "nav, [role=navigation], [role=banner]";
const HEADER = "header, #header, .header, .site-header, .navbar";
const FOOTER = "footer, [role=contentinfo], #footer, .footer, .site-footer";

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isOverlay(element, style) {
  if (element.matches(DIALOG)) return true;
  if (style.position === "fixed") {
    return (
      !element.matches(`body, main, ${HEADER}, ${NAVIGATION}`) && !element.querySelector("main, :scope > nav")
    );
  }
  if (style.position !== "absolute") return false;
  const isSheet =
    Number(style.zIndex) > 1 && element.clientWidth >= innerWidth - 20 && element.clientHeight >= innerHeight;
  return isSheet || says("overlay", hintOf(element));
}

/**
 * Whether an element is folded up, faded out or slid away, with all that it holds.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} floats
 */
function isPutAway(element, style, floats) {
  if (floats && style.opacity === "0") return true;
  const clips = style.overflowX !== "visible" && !element.matches("html, body");
  if (!clips && style.position !== "fixed" && style.position !== "absolute") return false;
  const box = element.getBoundingClientRect();
  if (box.width <= 1 || box.height <= 1) return clips && style.display !== "contents";
  const isOutside = box.left >= innerWidth - 20 || box.top >= innerHeight || box.bottom <= 0;
  return box.right <= 0 || (style.position === "fixed" && isOutside);
}

/**
 * @param {Element} element
 * @param {Place} outer
 * @returns {Place}
 */
function placeOf(element, outer) {
  const style = getComputedStyle(element);
  if (style.display === "none") return { ...outer, hidden: true, startsPointer: false };
  const place = { ...outer, pointer: style.cursor === "pointer" };
  place.startsPointer = place.pointer && !outer.pointer;
  place.struck ||= style.textDecorationLine.includes("line-through");
  if (!/^(?:inline|contents)/.test(style.display) || element.matches("button")) place.block = element;
  place.inContent ||= element.matches("main, article, [role=main]");
  if (!outer.overlay && isOverlay(element, style)) {
    place.region = "overlay";
    place.overlay = element;
  } else if (outer.region === "main" && !place.inContent && element.matches(FOOTER)) {
    place.region = "footer";
  } else if (
    outer.region === "main" &&
    element.matches(place.inContent ? NAVIGATION : `${NAVIGATION}, ${HEADER}`)
  ) {
    place.region = "navigation";
  }
  place.hidden ||= isPutAway(element, style, place.overlay !== null || place.region === "navigation");
  return place;
}

/**
 * The words that an element shows without a text node of the page: those of a picture, or a style sheet's sentence.
 * @param {Element} element
 */
function drawnText(element) {
  if (element instanceof HTMLImageElement) return element.alt;
  const parts =
    element instanceof SVGElement
      ? [...element.querySelectorAll("text")].map((part) => part.textContent)
      : generatedText(element);
  return parts.filter((part) => part?.trim().includes(" ") || (part?.length ?? 0) > 8).join(" ");
}

/** Every element's place and every visible text node, in reading order, and the lines outside the header and footer. */
export function survey() {
  /** @type {Map<Element, Place>} */
  const places = new Map();
  /** @type {import("./passages.js").Piece[]} */
  const pieces = [];
  let text = "";
  let afterPrice = false;
  /** @type {Place} */
  const top = {
    region: "main",
    overlay: null,
    block: null,
    hidden: false,
    struck: false,
    inContent: false,
    pointer: false,
    startsPointer: false,
  };
  /** @type {[Node, Place, Element | null][]} */
  const pending = document.body ? [[document.body, top, null]] : [];
  for (let next = pending.pop(); next && places.size < MAX_ELEMENTS; next = pending.pop()) {
    const [node, outer, parent] = next;
    if (node instanceof Element && !node.matches("script, style, noscript, template, svg *")) {
      const place = outer.hidden ? outer : { ...placeOf(node, outer), afterPrice };
      places.set(node, place);
      for (const child of childrenOf(node).reverse()) pending.push([child, place, node]);
      const drawn = place.hidden ? "" : drawnText(node);
      if (drawn) pieces.push({ text: drawn, parent: node, place: { ...place, block: node } });
      if (node.matches("br") && !place.hidden) pieces.push({ text: " ", parent: parent ?? node, place: outer });
    } else if (node instanceof Text && parent && !outer.hidden) {
      const line = node.data.replace(/\s+/g, " ").trim();
      if (line && !shows(parent)) continue;
      // Two elements that touch are often two words, set apart by a margin.
      const gap = /^\p{L}/u.test(line) && parent !== pieces.at(-1)?.parent ? " " : "";
      if (!outer.struck) pieces.push({ text: gap + node.data.replace(/\s+/g, " "), parent, place: outer });
      if (!line || outer.region === "navigation" || outer.region === "footer") continue;
      if (text.length < MAX_TEXT) text += `${line}\n`;
      afterPrice ||= !outer.pointer && line.length < 20 && hasPrice(line);
    }
  }
  return { places, pieces, text: cut(text, MAX_TEXT) };
}

/** @param {Element} element */
export function shows(element) {
  const boxed = lineage(element).find((outer) => getComputedStyle(outer).display !== "contents");
  return boxed?.checkVisibility({ visibilityProperty: true }) ?? false;
}

/**
 * Whether overlays fill the window, so that scrolling uncovers nothing.
 * @param {Map<Element, Place>} places
 */
export function isVeiled(places) {
  const corners = [0.05, 0.95].flatMap((x) =>
    [0.2, 0.9].map((y) => elementAt(innerWidth * x, innerHeight * y)),
  );
  return corners.every((hit) => hit && places.get(hit)?.overlay);
}
