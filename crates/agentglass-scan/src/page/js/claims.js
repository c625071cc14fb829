// What a model is shown of the page, and the facts that must hold before its claim is heard.
import { clip, isShown, shownText } from "./dom.js";
import { CONTROLS } from "./tables.js";
import { listensFor } from "./view.js";

/** @typedef {import("./view.js").View} View */

const MAX_LISTED = 80;
const SHORT_NAME = 16;
const LOG_IN_PATH = /(log|sign)[-_]?(in|on|up)\b|account|regist|auth\b/i;
const STATES = "input, select, summary, [aria-pressed], [aria-checked], [aria-expanded], [aria-selected], [aria-current]";

/** Controls and headings, the main content's first when there are too many. @param {View} view */
export function inventory(view) {
  const isListed = (/** @type {Element} */ element) => element.matches(`${CONTROLS}, h1, h2`) || listensFor(element, /click/);
  const shown = view.elements.filter((element) => isListed(element) && !element.matches("html, body") && isShown(element));
  const rank = (/** @type {Element} */ element) =>
    Number(element.closest("nav, footer, header") !== null) + Number(element.matches("a"));
  const chosen = new Set(shown.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_LISTED));
  return shown.filter((element) => chosen.has(element));
}

/** Signs of a log-in that hold in any language. @param {View} view */
export function hasLogInMarkup(view) {
  const leadsThere = (/** @type {Element} */ element) => LOG_IN_PATH.test(element.getAttribute("href") ?? element.getAttribute("action") ?? "");
  return view.matching("input[type=password i]").length > 0 || view.matching("a, form").some(leadsThere);
}

/** The words by which a claim must quote the element. @param {View} view @param {Element} element */
export function wording(view, element) {
  return clip(view.label(element) || shownText(element), 80);
}

/** Why `rule` cannot be true of the element, or "" when it may be. @param {View} view @param {string} rule @param {Element} element */
export function objection(view, rule, element) {
  if (!element.isConnected || !isShown(element)) return "it is not shown";
  if (rule === "login-wall") return "";
  if (!element.matches(CONTROLS) && !listensFor(element, /click/)) return "it is no control";
  const name = view.label(element);
  const says = name.length > SHORT_NAME && !/\.(png|jpe?g|gif|svg|webp)$/i.test(name);
  switch (rule) {
    case "vague-label": {
      const isShared = view.controls.some((other) => other !== element && isShown(other) && view.label(other) === name);
      if (!name) return "it has no label at all";
      return says && !isShared ? "its label is long and its own" : "";
    }
    case "picture-only-action":
      if (shownText(element).trim() || element.matches("input:not([type=image i]), select, textarea")) return "it shows text";
      if (!name) return "it has no label at all";
      return says ? "its name describes it" : "";
    case "stateless-toggle":
      return element.matches(`${STATES}, textarea`) ? "it exposes its state" : "";
    case "custom-dropdown":
      return element.matches("select, summary, [role=combobox], [role=listbox], [aria-haspopup]") ? "it has a fitting role" : "";
    default:
      return "there is no such rule";
  }
}
