// The page as an agent gets it: Chromium's roles and names, and what listens for clicks.
import { allElements, clip, enclosing, isRendered, lineage } from "./dom.js";
import { CONTROLS } from "./tables.js";

/** @typedef {Element & {computedName?: string | null, computedRole?: string | null}} Computed */
/** @typedef {{action: string, name: string, value: string, element?: Element}} Fix */
/** @typedef {{rule: string, element: Element, note?: string, fixes?: Fix[]}} Hit */

/** The events that each element listens for, as `listeners.js` reports them. @type {WeakMap<EventTarget, string>} */
const listened = new WeakMap();
addEventListener("agentglass-listeners", (event) => {
  if (event instanceof CustomEvent) listened.set(event.composedPath()[0], String(event.detail));
}, true);

/** @param {EventTarget} target @param {RegExp} types */
export function listensFor(target, types) {
  return types.test(listened.get(target) ?? "");
}

/** @param {string} name @param {string} value @returns {Fix} */
export function setAttribute(name, value) {
  return { action: "set-attribute", name, value };
}

/** @param {string} name @returns {Fix} */
export function removeAttribute(name) {
  return { action: "remove-attribute", name, value: "" };
}

/** One look at the page. Make a new one after any change. */
export class View {
  elements = allElements();
  modal = this.elements.findLast((element) => element.matches(":modal"));
  controls = this.matching(CONTROLS);
  /** @type {Map<Element, string>} */
  #names = new Map();

  /** @param {string} selector */
  matching(selector) {
    return this.elements.filter((element) => element.matches(selector));
  }

  /** @param {Element} element */
  isInert(element) {
    return !!enclosing(element, "[inert]") || (!!this.modal && !lineage(element).includes(this.modal));
  }

  /** Whether it is in the accessibility tree. @param {Element} element */
  exposes(element) {
    return isRendered(element) && !enclosing(element, "[aria-hidden=true i]") && !this.isInert(element);
  }

  /** @param {Computed} element */
  role(element) {
    return element.computedRole ?? "";
  }

  /** @param {Computed} element */
  name(element) {
    const name = this.#names.get(element) ?? clip(element.computedName ?? "", 1000);
    this.#names.set(element, name);
    return name;
  }

  /** The name, or the text where an open dialog has taken the name away. @param {Element} element */
  label(element) {
    const written = element.getAttribute("aria-label") || element.textContent || element.getAttribute("value");
    return clip(this.exposes(element) ? this.name(element) : written, 120);
  }
}
