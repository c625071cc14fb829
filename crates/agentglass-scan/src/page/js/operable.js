// Controls that an agent cannot find, or finds where there are none.
import { attribute, clip, enclosing, isRendered, isShown, lineage, pause, shareOfWindow } from "./dom.js";
import { AUTOCOMPLETE, AUTOCOMPLETE_MEANT, CONTROLS, FIELD_ROLES } from "./tables.js";
import { listensFor, removeAttribute, setAttribute } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Hit} Hit */

const OWN_BEHAVIOUR = `${CONTROLS}, label, video, audio, iframe`;

/** @param {View} view @returns {Hit[]} */
export function clickableWithoutRole(view) {
  const found = view.elements.filter((element) => {
    if (!takesClicks(element) || enclosing(element, OWN_BEHAVIOUR)) return false;
    // A card or a backdrop listens on behalf of the real controls in or on it.
    const isWrapper = element.querySelector(OWN_BEHAVIOUR) || element.shadowRoot?.querySelector(OWN_BEHAVIOUR);
    return !isWrapper && view.exposes(element) && isShown(element) && shareOfWindow(element) < 0.25;
  });
  const all = new Set(found);
  return found.filter((element) => !lineage(element).slice(1).some((outer) => all.has(outer))).map((element) => {
    const hasText = /\p{L}/u.test(element.textContent ?? "") || !!attribute(element, "aria-label");
    const fixes = hasText ? [setAttribute("role", "button"), setAttribute("tabindex", "0")] : [];
    return { rule: "click-without-role", element, fixes };
  });
}

/** A listener alone may only be counting clicks, so the element must also look like a control. @param {Element} element */
function takesClicks(element) {
  if (element.matches("html, body, form, dialog")) return false;
  if (element.hasAttribute("onclick")) return true;
  const invites = () => getComputedStyle(element).cursor === "pointer";
  if (listensFor(element, /click/)) return invites() || /^.{1,40}$/.test(clip(element.textContent, 41));
  if (listensFor(element, /down|up/)) return invites();
  const isStyledAsButton = /(^|[\s_-])(btn|button)(\s|$)/i.test(attribute(element, "class"));
  return isStyledAsButton && invites() && [...lineage(element), document].some((outer) => listensFor(outer, /click/));
}

/** @param {View} view @param {Element} element @returns {element is HTMLElement} */
export function isTabStop(view, element) {
  const isFocusable = "a[href], button, input, select, textarea, summary, iframe, [tabindex]";
  if (!(element instanceof HTMLElement) || !element.matches(isFocusable) || element.tabIndex < 0) return false;
  return !element.matches(":disabled") && isRendered(element) && !view.isInert(element);
}

/** @param {View} view @returns {Promise<Hit[]>} */
export async function hiddenFocusable(view) {
  // Behind an open dialog the page is hidden on purpose, and the dialog keeps the focus.
  if (view.matching("[aria-modal=true]").some((dialog) => view.exposes(dialog) && isShown(dialog))) return [];
  const hits = [];
  let probes = 0;
  for (const element of view.matching(`${CONTROLS}, iframe, [tabindex]`)) {
    const hider = enclosing(element, "[aria-hidden=true i]");
    if (!hider || !isTabStop(view, element)) continue;
    if (listensFor(element, /focus/) && probes++ < 10 && (await passesFocusOn(element))) continue;
    const href = attribute(element, "href");
    const hasTwin = !!href && view.controls.some((other) => attribute(other, "href") === href && view.exposes(other));
    const isNeeded = isShown(element) && !hasTwin;
    const fix = isNeeded ? { ...removeAttribute("aria-hidden"), element: hider } : setAttribute("tabindex", "-1");
    hits.push({ rule: "hidden-focusable", element, fixes: [fix] });
  }
  return hits;
}

/** The guard at the edge of a focus trap never keeps the focus. @param {HTMLElement} element */
async function passesFocusOn(element) {
  element.focus({ preventScroll: true });
  await pause(50);
  const hasPassed = !element.matches(":focus");
  element.blur();
  return hasPassed;
}

/** @param {View} view @returns {Hit[]} */
export function badAutocomplete(view) {
  const fixed = ["button", "checkbox", "file", "image", "radio", "reset", "submit"].map((type) => `[type=${type} i]`);
  const fields = view.matching(`:is(input, select, textarea)[autocomplete]:not(:disabled, ${fixed.join(", ")})`);
  return fields.flatMap((element) => {
    const value = attribute(element, "autocomplete").toLowerCase().replace(/\s+/g, " ");
    if (/^(on|off|)$/.test(value) || AUTOCOMPLETE.test(value)) return [];
    if (enclosing(element, "[aria-disabled=true]") || !(view.exposes(element) || isShown(element))) return [];
    if (attribute(element, "role") && !isTabStop(view, element) && !FIELD_ROLES.has(view.role(element))) return [];
    const byType = /^(email|tel|url)$/.exec(attribute(element, "type"))?.[0];
    const meant = AUTOCOMPLETE_MEANT.get(value.replace(/[^a-z]/g, "")) ?? byType;
    const fixes = [meant ? setAttribute("autocomplete", meant) : removeAttribute("autocomplete")];
    return [{ rule: "autocomplete", element, note: `"${clip(value, 60)}" is no autofill token`, fixes }];
  });
}
