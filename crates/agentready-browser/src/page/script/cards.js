// The tiles of a product list and the groups of a variant chooser.

import { INTERACTIVE, hintOf, lineage, textOf, tidy } from "./dom.js";
import { fold, hasPrice, isVariantValue, pricePattern, says } from "./words.js";

const MAX_CARD_TEXT = 600;
const HEADING = "h1, h2, h3, h4, h5, h6";

/** @param {Element} element */
function isRepeated(element) {
  const twins = [element.previousElementSibling, element.nextElementSibling];
  const isTwin = (/** @type {Element | null} */ other) =>
    other?.localName === element.localName &&
    other.classList[0] === element.classList[0] &&
    hasPrice(textOf(other));
  return (
    element.matches("li, article, tr") ||
    says("card", hintOf(element)) ||
    twins.some(isTwin)
  );
}

/**
 * The tile that holds an element: a small repeated box with a price.
 * @param {Element} element
 * @param {Map<Element, "card" | "part" | "more">} known What earlier calls found out.
 */
export function cardOf(element, known) {
  /** @type {Element | null} */
  let bare = null;
  for (const outer of lineage(element).slice(0, 8)) {
    if (!known.has(outer)) {
      const text = textOf(outer, MAX_CARD_TEXT);
      const isMore =
        text.length >= MAX_CARD_TEXT - 1 || outer.matches("body, main") || outer.querySelector("h1");
      const isCard =
        !isMore && hasPrice(text) && isRepeated(outer) && !outer.matches("button, label, option, form");
      known.set(outer, isMore ? "more" : isCard ? "card" : "part");
    }
    if (known.get(outer) === "more") break;
    if (known.get(outer) !== "card") continue;
    // A tile's price box can look like a tile itself.
    if (outer.matches("a, li, tr") || outer.querySelector(`img, ${HEADING}`)) return outer;
    bare ??= outer;
  }
  return bare;
}

/** @param {Element} element */
function beforePrice(element) {
  return fold(textOf(element)).split(pricePattern())[0];
}

/**
 * Whether an element is the name or the picture of what it leads to.
 * @param {Element} element
 * @param {Element | null} card
 */
export function isTitle(element, card) {
  const hasPicture = element.querySelector("img, picture") !== null;
  if (element.querySelector(HEADING) || (hasPicture && element === card)) return true;
  if (element.matches("button, input, [role=button], .btn, .button"))
    return hasPicture && hasPrice(textOf(element));
  if (hasPicture || element.closest(HEADING)) return true;
  if (!card) return false;
  // A name comes before the price, and a button that buys comes after it.
  const name = beforePrice(element);
  return element.matches("img") || (name !== "" && beforePrice(card).includes(name));
}

/**
 * The box of alternatives that a button or a clickable element is one of.
 * @param {Element} element
 * @returns {Element | null}
 */
export function chooserOf(element) {
  const isWrapped = element.parentElement?.children.length === 1;
  const box = (isWrapped ? element.parentElement : element)?.parentElement;
  if (!box) return null;
  const members = [...box.children]
    .map((child) => (isWrapped ? child.firstElementChild : child))
    .filter((member) => member !== null)
    .filter((member) => member.localName === element.localName);
  const label = textOf(element);
  // The one button that sends a form adds the item, even if a class says that a variant is still to be picked.
  const sendsForm = members.length < 2 && element.matches("form button:not([type=button])");
  if (label.length > 40 || sendsForm) return null;
  const isMarked = (/** @type {Element} */ member) =>
    member.matches("[aria-pressed], [aria-checked], [data-value]") ||
    says("variantHint", hintOf(member).replace(/variant id/g, ""));
  const isNamedBox =
    box.matches("fieldset, [role=group], [role=radiogroup]") || says("variantHint", hintOf(box));
  const isSize = isVariantValue(label) && members.filter((member) => isVariantValue(textOf(member))).length > 1;
  const isLabelled = members.length > 1 && says("variantName", groupLabel(box));
  return isMarked(element) || isSize || isLabelled || (isNamedBox && members.length > 1) ? box : null;
}

/**
 * What a group of choices is called.
 * @param {Element} box
 */
export function groupLabel(box) {
  const caption = box instanceof HTMLSelectElement ? box.labels[0] : box.querySelector("legend");
  const isCaption = (/** @type {Node | null} */ node) =>
    !(node instanceof Element && (node.matches(`${INTERACTIVE}, option`) || node.querySelector(INTERACTIVE)));
  const nearby = [box.firstChild, box.firstElementChild, box.previousSibling, box.previousElementSibling]
    .filter(isCaption)
    .map((node) => tidy(node?.textContent));
  return tidy(
    box.getAttribute("aria-label") ?? caption?.textContent ?? nearby.find((text) => text && text.length < 30),
  );
}
