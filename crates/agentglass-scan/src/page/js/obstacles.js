// What stands between an agent and the page: overlays, CAPTCHAs, refreshes and moving content.
import { enclosing, isRendered, isShown, lineage, shareOfWindow } from "./dom.js";
import { CAPTCHAS, CONTROLS } from "./tables.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Hit} Hit */
/** @typedef {PerformanceEntry & {value: number, sources: {node: Node | null}[]}} Shift */

const MAX_LAYOUT_SHIFT = 0.1;
/** A refresh after more than 20 hours interrupts nobody. */
const MAX_REFRESH_SECONDS = 72000;
const POINTS = [[0.5, 0.5], [0.15, 0.25], [0.85, 0.25], [0.15, 0.75], [0.85, 0.75]];

/** @param {View} view @param {Element[]} taskControls @returns {Hit[]} */
export function overlays(view, taskControls) {
  const [left, top] = [scrollX, scrollY];
  const task = taskControls.filter(isShown).slice(0, 20);
  const blocked = task.length > 0 ? covered(task) : wholePageCovered(view);
  scrollTo({ left, top, behavior: "instant" });
  return [...new Set(blocked.map(({ cover }) => cover))].map((element) => {
    const control = blocked.find(({ cover }) => cover === element)?.control ?? element;
    // Back in the flow of the page, a banner still asks its question.
    const fixes = [{ action: "set-style", name: "position", value: "static" }];
    return { rule: "overlay", element, note: `covers "${view.label(control)}"`, fixes };
  });
}

/** @param {Element[]} controls */
function covered(controls) {
  return controls.flatMap((control) => {
    const cover = coverOf(control);
    return cover ? [{ control, cover }] : [];
  });
}

/** With no control known to be the task's, only a cover over all of the page counts. @param {View} view */
function wholePageCovered(view) {
  const controls = view.controls.filter((control) => isShown(control) && !layerOf(control, null)).slice(0, 20);
  const blocked = covered(controls);
  return blocked.length === controls.length ? blocked : [];
}

/** The layer that takes every click meant for `control`, however the page is scrolled. @param {Element} control */
function coverOf(control) {
  const own = lineage(control);
  let cover;
  for (const block of /** @type {const} */ (["center", "start", "end"])) {
    control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    const box = control.getBoundingClientRect();
    for (const [across, down] of POINTS) {
      const top = topmostAt(box.left + box.width * across, box.top + box.height * down);
      if (!top) continue;
      const layer = own.includes(top) || lineage(top).includes(control) ? undefined : layerOf(top, control);
      if (!layer) return undefined;
      cover ??= layer;
    }
  }
  return cover;
}

/** The floating box that holds `element` but not `apart`. @param {Element} element @param {Element | null} apart */
function layerOf(element, apart) {
  const shared = apart ? lineage(apart) : [];
  return lineage(element).findLast((outer) => {
    const { position } = getComputedStyle(outer);
    const isSheet = position === "absolute" && shareOfWindow(outer) > 0.25 && !outer.matches(CONTROLS);
    return !shared.includes(outer) && (position === "fixed" || isSheet || outer.matches("dialog[open]"));
  });
}

/** @param {number} x @param {number} y */
function topmostAt(x, y) {
  let top = document.elementFromPoint(x, y);
  for (;;) {
    const inner = top?.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === top || inner.getRootNode() !== top?.shadowRoot) return top;
    top = inner;
  }
}

/** @param {View} view @returns {Hit[]} */
export function captchas(view) {
  // A widget's box is empty until its script has run, but an unseen field is a trap for robots.
  const isAsked = (/** @type {Element} */ element) => (element.matches("input, iframe") ? isShown : isRendered)(element);
  const outermost = (/** @type {Element} */ element) => !element.parentElement || !enclosing(element.parentElement, CAPTCHAS);
  return view.matching(CAPTCHAS).filter(isAsked).filter(outermost).map((element) => ({ rule: "captcha", element }));
}

/** The seconds in a valid refresh instruction. @param {string} content */
export function refreshDelay(content) {
  const delay = /^\s*(\d+|(?=\.))[\d.]*($|[\s;,])/.exec(content);
  return delay ? Number(delay[1]) : undefined;
}

/** A browser obeys only the first valid instruction. @param {string} header @returns {Hit[]} */
export function timedRefresh(header) {
  const tags = [...document.querySelectorAll("meta[http-equiv=refresh i]")];
  const sources = [
    { element: document.documentElement, delay: refreshDelay(header), by: "the Refresh header " },
    ...tags.map((element) => ({ element, delay: refreshDelay(element.getAttribute("content") ?? ""), by: "" })),
  ];
  const first = sources.find(({ delay }) => delay !== undefined);
  if (!first?.delay || first.delay > MAX_REFRESH_SECONDS) return [];
  return [{ rule: "timed-refresh", element: first.element, note: `${first.by}leaves after ${first.delay} s` }];
}

/** Cumulative layout shift: the worst burst, which ends after a quiet second or after five. @returns {Hit[]} */
export function layoutShift() {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  /** @type {Shift[][]} */
  const bursts = [];
  for (const shift of /** @type {Shift[]} */ (observer.takeRecords())) {
    const burst = bursts.at(-1) ?? [];
    const since = (/** @type {Shift | undefined} */ earlier) => shift.startTime - (earlier?.startTime ?? -Infinity);
    if (since(burst.at(-1)) < 1000 && since(burst[0]) < 5000) burst.push(shift);
    else bursts.push([shift]);
  }
  observer.disconnect();
  const total = (/** @type {Shift[]} */ burst) => burst.reduce((sum, shift) => sum + shift.value, 0);
  const worst = bursts.sort((a, b) => total(b) - total(a))[0] ?? [];
  if (total(worst) <= MAX_LAYOUT_SHIFT) return [];
  const nodes = worst.flatMap((shift) => shift.sources.map(({ node }) => node));
  const moved = new Set(nodes.flatMap((node) => (node instanceof Element && node.isConnected ? [node] : [])));
  const note = `moved in a layout shift of ${total(worst).toFixed(2)}`;
  return (moved.size > 0 ? [...moved] : [document.documentElement]).map((element) => ({ rule: "layout-shift", element, note }));
}
