// Menus that only a resting pointer opens. The scanner moves the real pointer between these steps.
import { attribute, isShown, lineage, pause } from "./dom.js";
import { CONTROLS } from "./tables.js";
import { listensFor } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {{holder: Element, links: Element[]}} Menu */

const MAX_MENUS = 6;
const OPENING_TIME = 400;
/** These say that a click or a key opens the menu. The scanner does not click to find out. */
const OPENERS = "button, summary, input, label, [aria-expanded], [data-toggle], [data-bs-toggle], [role=button]";

/** Unseen links that are found nowhere else, grouped by the nearest thing that is seen. @param {View} view */
export function closedMenus(view) {
  const links = view.controls.filter((control) => control.matches("a[href]"));
  const reachable = new Set(links.filter(isShown).map((link) => attribute(link, "href")));
  /** @type {Map<Element, Element[]>} */
  const groups = new Map();
  for (const link of links.filter((link) => !reachable.has(attribute(link, "href")))) {
    const holder = lineage(link).find(isShown);
    if (!holder) continue;
    if (!groups.has(holder)) groups.set(holder, []);
    groups.get(holder)?.push(link);
  }
  const menus = [...groups].map(([holder, links]) => ({ holder, links }));
  return menus.filter(({ holder }) => isBareTrigger(holder)).slice(0, MAX_MENUS);
}

/** @param {Element} holder */
function isBareTrigger(holder) {
  if (holder.getBoundingClientRect().height > 160) return false;
  const parts = [holder, ...holder.querySelectorAll("*")].filter(isShown);
  const isOneEntry = parts.filter((part) => part.matches(CONTROLS)).length <= 1;
  const isScripted = parts.some((part) => listensFor(part, /click|down|up/));
  const isDelegated = parts.some((part) => part.matches(OPENERS)) &&
    [...lineage(holder), document].some((outer) => listensFor(outer, /click/));
  const isNative = parts.some((part) => part.matches("summary, input, label, [popovertarget], [commandfor], [aria-expanded]"));
  return isOneEntry && !isScripted && !isDelegated && !isNative;
}

/** @param {Menu} menu */
export async function opens(menu) {
  for (let waited = 0; waited < OPENING_TIME && !menu.links.some(isShown); waited += 50) await pause(50);
  return menu.links.some(isShown);
}

/** Where to point at a menu, unless the keyboard focus opens it already. @param {Menu} menu */
export async function pointFor(menu) {
  menu.holder.scrollIntoView({ block: "center", behavior: "instant" });
  const parts = [menu.holder, ...menu.holder.querySelectorAll(`${CONTROLS}, [tabindex]`)];
  // A menu that is only moved out of sight opens when one of its own links gets the focus.
  for (const part of [parts.findLast(isShown), menu.links[0]]) {
    if (!(part instanceof HTMLElement)) continue;
    part.focus({ preventScroll: true });
    const isOpen = part.matches(":focus") && (await opens(menu));
    part.blur();
    if (isOpen) return null;
  }
  const box = (parts.findLast(isShown) ?? menu.holder).getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}
