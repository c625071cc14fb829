// Naming an element so that a person, a later load and another site can each recognise it.
import { attribute, clip } from "./dom.js";

/** Joins the selector of a shadow host to one inside its root. */
const INTO_SHADOW = " >>> ";
/** Ids that a framework makes anew on each load. */
const GENERATED_ID = /\d{4}|[0-9a-f]{8}|^[:«_]|^(ember|radix|react|mui|yui)/i;
const TELLING_ATTRIBUTES = ["id", "class", "name", "type", "role", "href", "src", "alt", "aria-label", "autocomplete", "d"];

/** @param {Element} element @returns {string} */
export function selectorOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const steps = [];
  for (let /** @type {Element | null} */ at = element; at && steps.length < 512; at = at.parentElement) {
    const id = at.getAttribute("id") ?? "";
    if (/^[a-z][\w-]{0,63}$/i.test(id) && !GENERATED_ID.test(id) && root.querySelectorAll(`#${id}`).length === 1) {
      steps.unshift(`#${id}`);
      break;
    }
    steps.unshift(stepTo(at));
    if (at === document.body) break;
    if (at.parentNode instanceof ShadowRoot) steps.unshift(":host");
  }
  return (root instanceof ShadowRoot ? selectorOf(root.host) + INTO_SHADOW : "") + steps.join(" > ");
}

/** @param {Element} element */
function stepTo(element) {
  let place = 1;
  for (let at = element.previousElementSibling; at; at = at.previousElementSibling) {
    if (at.localName === element.localName) place += 1;
  }
  const tag = CSS.escape(element.localName);
  return element.matches(":only-of-type") ? tag : `${tag}:nth-of-type(${place})`;
}

/** @param {string} selector */
export function find(selector) {
  /** @type {Element | null | undefined} */
  let found;
  for (const part of selector.split(INTO_SHADOW)) {
    found = (found === undefined ? document : found?.shadowRoot)?.querySelector(part) ?? null;
  }
  return found ?? null;
}

/** @param {Element} element */
export function startTag(element) {
  const attributes = [...element.attributes].slice(0, 24).map(({ name, value }) => {
    return ` ${clip(name, 40)}="${clip(value, 120).replaceAll('"', "&quot;")}"`;
  });
  return `<${clip(element.localName, 40)}${attributes.join("")}>`;
}

/** @param {Element} element */
export function markupOf(element) {
  return clip(element.outerHTML, 240);
}

/** What the element is, apart from where it stands and which site serves it. @param {Element} element */
export function shapeOf(element) {
  const parts = [element, ...element.querySelectorAll("*")].slice(0, 8).map((part) => {
    const values = TELLING_ATTRIBUTES.map((name) => {
      const value = attribute(part, name).replace(/^(https?:)?\/\/[^/]+/, "");
      return name === "id" && GENERATED_ID.test(value) ? "" : clip(value, 200);
    });
    return [part.localName, ...values].join("|");
  });
  return [...parts, clip(element.textContent, 80)].join("\n");
}
