// Walking a page, open shadow roots included, and telling what of it can be seen.

/** @returns {Element[]} */
export function allElements() {
  const found = [];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      found.push(element);
      if (element.shadowRoot) roots.push(element.shadowRoot);
    }
  }
  return found;
}

/** @param {Element} element @returns {Element | null} */
export function parentOf(element) {
  const parent = element.assignedSlot ?? element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The element and its ancestors, nearest first. @param {Element} element */
export function lineage(element) {
  const line = [];
  // A form control named "parentNode" can make the chain a loop.
  for (let /** @type {Element | null} */ at = element; at && line.length < 1024; at = parentOf(at)) line.push(at);
  return line;
}

/** @param {Element} element @param {string} selector */
export function enclosing(element, selector) {
  return lineage(element).find((ancestor) => ancestor.matches(selector));
}

/** @param {Element} element @param {string} name */
export function attribute(element, name) {
  return (element.getAttribute(name) ?? "").trim();
}

/** One line of at most `limit` characters. @param {string | null} text @param {number} limit */
export function clip(text, limit) {
  const line = (text ?? "").replace(/\s+/g, " ").trim();
  // Half a surrogate pair is not valid in JSON.
  return (line.length > limit ? `${line.slice(0, limit)}…` : line).replace(/\p{Surrogate}/gu, "");
}

/** Whether CSS lets the element be drawn, wherever that is. @param {Element} element @returns {boolean} */
export function isRendered(element) {
  if (element instanceof HTMLAreaElement) {
    const map = `#${element.closest("map")?.name}`;
    return [...document.images].some((image) => image.useMap === map && isRendered(image));
  }
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const { display, visibility } = getComputedStyle(element);
  const parent = parentOf(element);
  return display === "contents" && visibility === "visible" && parent !== null && isRendered(parent);
}

/** Whether a person could see it by scrolling the page. @param {Element} element */
export function isShown(element) {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  const isOnPage = box.bottom + scrollY > 0 && box.right > 0 && box.left < innerWidth;
  return box.width > 1 && box.height > 1 && isOnPage && !lineage(element).some((outer) => cutsOff(outer, box));
}

/** @param {Element} outer @param {DOMRect} box */
function cutsOff(outer, box) {
  if (outer === document.body || outer === document.documentElement) return false;
  const style = getComputedStyle(outer);
  if (style.clip === "rect(0px, 0px, 0px, 0px)" || /^inset\((50|100)%\)/.test(style.clipPath)) return true;
  if (!/hidden|clip/.test(style.overflow) || /inline$|contents/.test(style.display)) return false;
  const frame = outer.getBoundingClientRect();
  const width = Math.min(frame.right, box.right) - Math.max(frame.left, box.left);
  const height = Math.min(frame.bottom, box.bottom) - Math.max(frame.top, box.top);
  return (/hidden|clip/.test(style.overflowX) && width <= 1) || (/hidden|clip/.test(style.overflowY) && height <= 1);
}

/** The words that a person sees in an element, without icon fonts. @param {Element} element @returns {string} */
export function shownText(element, depth = 0) {
  const style = getComputedStyle(element);
  const isLegible = !/icon|symbols/i.test(style.fontFamily) && parseFloat(style.fontSize) > 0;
  const isPushedOut = parseFloat(style.textIndent) < -500;
  let text = "";
  for (const node of element.childNodes) {
    if (node instanceof Text && isLegible && !isPushedOut) text += node.data;
    if (!(node instanceof Element) || depth > 32) continue;
    const { display } = getComputedStyle(node);
    const gap = /^(inline|contents)/.test(display) && node.localName !== "br" ? "" : " ";
    const isSeen = display === "contents" || isShown(node) || (isRendered(node) && !node.textContent?.trim());
    text += gap + (isSeen ? shownText(node, depth + 1) : "") + gap;
  }
  return text;
}

/** The share of the window that an element's box would fill. @param {Element} element */
export function shareOfWindow(element) {
  const { width, height } = element.getBoundingClientRect();
  return (width * height) / (innerWidth * innerHeight);
}

/** @param {number} milliseconds @returns {Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
