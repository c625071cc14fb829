// Reading the rendered tree, through shadow roots and slots.

export const INTERACTIVE =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=radio], [role=option]";

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/**
 * The element and its ancestors, innermost first.
 * @param {Element | null} element
 * @returns {Element[]}
 */
export function lineage(element) {
  const found = [];
  while (element) {
    found.push(element);
    const parent = element.assignedSlot ?? element.parentNode;
    element = parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  return found;
}

/**
 * @param {string | null | undefined} text
 * @param {number} [limit]
 */
export function tidy(text, limit = 300) {
  return cut((text ?? "").replace(/\s+/g, " ").trim(), limit);
}

/**
 * The start of a text, without the half of a surrogate pair that JSON readers reject.
 * @param {string} text
 * @param {number} limit
 */
export function cut(text, limit) {
  return text.slice(0, limit).replace(/\p{Cs}/gu, "");
}

/**
 * What a person reads on an element, with the text of its pictures.
 * @param {Element} root
 * @param {number} [limit]
 */
export function textOf(root, limit = 300) {
  let text = "";
  /** @type {Node[]} */
  const pending = [root];
  for (let node = pending.pop(); node && text.length < limit; node = pending.pop()) {
    if (node instanceof Text && node.data.trim()) {
      text += ` ${node.data.trim()}`;
    } else if (node instanceof Element && (node === root || (isRendered(node) && !isLigature(node, root)))) {
      text += node instanceof HTMLImageElement ? ` ${node.alt}` : "";
      pending.push(...childrenOf(node).slice(0, limit).reverse());
    }
  }
  return tidy(text, limit);
}

/**
 * Whether an icon font draws an element's word as a picture, beside other words of `root`.
 * @param {Element} element
 * @param {Element} root
 */
function isLigature(element, root) {
  return (
    element.matches("[class*=material-icons], [class*=material-symbols], mat-icon") &&
    element.textContent?.trim() !== root.textContent?.trim()
  );
}

/**
 * What a style sheet writes before and after an element's own text.
 * @param {Element} element
 */
export function generatedText(element) {
  return ["::before", "::after"].map((part) => /^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1]);
}

/** @param {Element} element */
function isRendered(element) {
  return element.checkVisibility() || getComputedStyle(element).display === "contents";
}

/**
 * What the page's programmers called an element, as words.
 * @param {Element} element
 */
export function hintOf(element) {
  const named = ["id", "name", "class", "autocomplete"].map((name) => element.getAttribute(name) ?? "");
  const data = [...element.attributes]
    .filter(({ name }) => name.startsWith("data-") || name === "aria-controls")
    .map(({ name, value }) => `${name.slice(5)} ${value.length < 30 ? value : ""}`);
  const tag = element.localName.includes("-") ? element.localName : "";
  const words = [tag, ...named, ...data].join(" ").replace(/([a-z])([A-Z])/g, "$1 $2");
  return tidy(words.replace(/[^\p{L}\p{N}]+/gu, " ").toLowerCase());
}

/**
 * The innermost element at a point of the window.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let found = document.elementFromPoint(x, y);
  while (found?.shadowRoot) {
    const inner = found.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === found) break;
    found = inner;
  }
  return found;
}

/**
 * What a person clicks for a control: a styled radio button or box is hidden behind its label.
 * @param {Element} element
 * @returns {Element}
 */
export function faceOf(element) {
  if (element instanceof HTMLOptionElement) return element.closest("select") ?? element;
  const isToggle = element instanceof HTMLInputElement && ["radio", "checkbox"].includes(element.type);
  return (isToggle && [...(element.labels ?? [])].find((label) => label.checkVisibility())) || element;
}

/**
 * Whether a click on `hit` goes to `element`, and not to another control inside it.
 * @param {Element} hit
 * @param {Element} element
 */
export function isOwnPart(hit, element) {
  const line = lineage(hit);
  if (!line.includes(element)) return standsFor(hit, element);
  const isOther = (/** @type {Element} */ part) =>
    part.matches(`${INTERACTIVE}, [onclick]`) && !standsFor(part, element) && textOf(part) !== textOf(element);
  return !line.slice(0, line.indexOf(element)).some(isOther);
}

/**
 * Text in a slot counts as its host, and a styled radio button may lie over its label.
 * @param {Element} hit
 * @param {Element} element
 */
function standsFor(hit, element) {
  return hit.shadowRoot?.contains(element) || (element instanceof HTMLLabelElement && element.control === hit);
}

/**
 * A point of an element that nothing covers, or else what covers it. Off screen there is neither.
 * `isOwn` is false when every free point belongs to another control inside the element.
 * @param {Element} element
 * @returns {{point?: {x: number, y: number, isOwn: boolean}, cover?: Element}}
 */
export function aimAt(element) {
  let point, cover;
  const boxes = [
    ...element.getClientRects(),
    ...[...element.children].map((child) => child.getBoundingClientRect()),
  ];
  for (const box of boxes.slice(0, 4)) {
    for (const share of [0.5, 0.15, 0.85]) {
      const [x, y] = [box.left + box.width * share, box.top + box.height * share];
      const hit = elementAt(x, y);
      if (!hit) continue;
      if (isOwnPart(hit, element)) return { point: { x, y, isOwn: true } };
      if (lineage(hit).includes(element)) point ??= { x, y, isOwn: false };
      else cover ??= hit;
    }
  }
  return { point, cover };
}
