// What the scanner calls. Elements cross over as numbers that hold for one load of the page.
import { hasLogInMarkup, inventory, objection, wording } from "./claims.js";
import { allElements, clip, isRendered, isShown, pause } from "./dom.js";
import { closedMenus, opens, pointFor } from "./hover.js";
import { find, markupOf, selectorOf, shapeOf, startTag } from "./locate.js";
import { mislabelled, unnamed } from "./names.js";
import { captchas, layoutShift, overlays, refreshDelay, timedRefresh } from "./obstacles.js";
import { badAutocomplete, clickableWithoutRole, hiddenFocusable } from "./operable.js";
import { View } from "./view.js";

/** @typedef {import("./view.js").Hit} Hit */
/** @typedef {{action: string, selector: string, name: string, value: string}} Change */

const MAX_DESCRIBED = 100;
const MAX_HTML = 2_000_000;
/** Anything but the empty boxes and scripts of an application that never started. */
const CONTENT = "body :not(div, span, main, script, style, link, noscript, template), [role], [onclick], [http-equiv=refresh i]";

/** @type {Element[]} */
const numbered = [];
/** @type {Map<Element, number>} */
const numbers = new Map();
/** @type {import("./hover.js").Menu[]} */
let menus = [];

/** @param {Element} element */
function numberOf(element) {
  const number = numbers.get(element) ?? numbered.push(element) - 1;
  numbers.set(element, number);
  return number;
}

/** @param {Element} element */
function describe(element) {
  const context = clip(element.parentElement?.innerText ?? "", 160);
  const [selector, html, shape] = [selectorOf(element), markupOf(element), shapeOf(element)];
  return { number: numberOf(element), selector, html, shape, context };
}

/** Past the limit of its rule, a hit is only counted. @param {Hit[]} hits */
function report(hits) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return hits.map(({ rule, element, note = "", fixes = [] }) => {
    const count = (counts.get(rule) ?? 0) + 1;
    counts.set(rule, count);
    if (count > MAX_DESCRIBED) return { rule, number: numberOf(element) };
    const changes = fixes.map(({ element: other, ...fix }) => ({ ...fix, selector: selectorOf(other ?? element) }));
    return { rule, note, changes, ...describe(element) };
  });
}

/** @param {Element} element @param {Change} change */
function perform(element, { action, name, value }) {
  if (action === "set-attribute") element.setAttribute(name, value);
  if (action === "remove-attribute") element.removeAttribute(name);
  if (action === "set-style" && element instanceof HTMLElement) element.style.setProperty(name, value, "important");
}

export const api = {
  /** Waits until the page has stood still for a moment, or for three seconds. @param {string} refreshHeader */
  async settle(refreshHeader) {
    // `hold.js` cannot see headers.
    if (refreshDelay(refreshHeader)) Object.assign(globalThis, { isHeld: true });
    let changed = performance.now();
    const started = changed;
    const observer = new MutationObserver(() => (changed = performance.now()));
    observer.observe(document, { childList: true, subtree: true });
    // Banners and late content often come on a timer, which only a page with scripts can have.
    const least = document.scripts.length > 0 ? 1200 : 0;
    const isBusy = () =>
      document.readyState === "loading" || performance.now() - started < least || performance.now() - changed < (least ? 400 : 50);
    while (isBusy() && performance.now() - started < 3000) await pause(25);
    observer.disconnect();
    const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return {
      url: location.href,
      status: entry?.responseStatus ?? 0,
      content_type: document.contentType,
      html: (document.documentElement?.outerHTML ?? "").slice(0, MAX_HTML).replace(/\p{Surrogate}/gu, ""),
      has_names: "computedName" in Element.prototype,
      is_blank: !document.body?.innerText.trim() && !allElements().some((element) => element.matches(CONTENT)),
    };
  },

  /** The controls that are drawn. Elements that come later get numbers from `known` on. */
  controls() {
    const view = new View();
    view.elements.forEach(numberOf);
    const controls = view.controls.filter(isRendered).map((control) => {
      return { number: numberOf(control), label: view.label(control), usable: view.exposes(control) && isShown(control) };
    });
    return { controls, known: numbered.length };
  },

  /** The rules that a patch can affect. @param {number[]} task */
  async audit(task) {
    const view = new View();
    const read = [unnamed, mislabelled, clickableWithoutRole, badAutocomplete, captchas].flatMap((rule) => rule(view));
    return report([...read, ...overlays(view, task.map((number) => numbered[number])), ...(await hiddenFocusable(view))]);
  },

  /** The rules about how the page loaded. @param {string} refreshHeader */
  loading(refreshHeader) {
    return report([...timedRefresh(refreshHeader), ...layoutShift()]);
  },

  countMenus() {
    menus = closedMenus(new View());
    return menus.length;
  },

  /** @param {number} index */
  pointForMenu: (index) => pointFor(menus[index]),

  /** @param {number} index */
  async hoveredMenu(index) {
    const { holder, links } = menus[index];
    const note = `hides ${links.length} ${links.length === 1 ? "link" : "links"}`;
    return report((await opens(menus[index])) ? [{ rule: "hover-menu", element: holder, note }] : []);
  },

  outline() {
    const view = new View();
    const elements = inventory(view).map((element) => {
      return { number: numberOf(element), role: view.role(element) || element.localName, text: wording(view, element) };
    });
    return { title: clip(document.title, 120), text: clip(document.body?.innerText ?? "", 2000), elements };
  },

  hasLogInMarkup: () => hasLogInMarkup(new View()),

  /** Checks a claim against the page as it is now. @param {string} rule @param {(number | string)[]} targets */
  examine(rule, targets) {
    const view = new View();
    return targets.map((target) => {
      const element = typeof target === "number" ? numbered[target] : find(target);
      if (!element?.isConnected) return null;
      return { rule, text: wording(view, element), note: objection(view, rule, element), ...describe(element) };
    });
  },

  /** Makes the changes and returns their diff, or null when an element is missing. @param {Change[]} changes */
  async apply(changes) {
    const targets = changes.flatMap((change) => find(change.selector) ?? []);
    if (targets.length < changes.length) return null;
    const before = new Map(targets.map((element) => [element, startTag(element)]));
    changes.forEach((change, index) => perform(targets[index], change));
    // Gives the page's own scripts the time to undo it.
    await pause(100);
    return [...before].map(([element, tag]) => `@@ ${selectorOf(element)}\n-${tag}\n+${startTag(element)}\n`).join("");
  },
};
