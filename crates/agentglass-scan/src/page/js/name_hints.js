// Names that the page itself already gives away. With no such hint a rule writes no patch.
import { attribute, clip, isShown, shownText } from "./dom.js";
import { CONTROLS, ICON_NAMES } from "./tables.js";
import { setAttribute } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view @param {string} rule @param {Element} element */
export function nameFixes(view, rule, element) {
  if (rule === "image-name") return imageFixes(element);
  const isFrame = rule === "frame-name";
  const name = isFrame ? attribute(element, "name").replace(/^\S*[\d_]\S*$/, "") : controlName(view, rule, element);
  const holder = isFrame ? "title" : element.matches("area, input[type=image i]") ? "alt" : "aria-label";
  return name ? [setAttribute(holder, clip(name, 100))] : [];
}

/** @param {View} view @param {string} rule @param {Element} element */
function controlName(view, rule, element) {
  if (rule === "field-name") return textBefore(element) || plainName(element);
  return twinName(view, element) || clip(element.textContent, 100).replace(/^\P{L}*$/u, "") || iconName(element);
}

/** The caption that stands before a field but is not tied to it. @param {Element} field */
function textBefore(field) {
  const isTick = field.matches("[type=checkbox i], [type=radio i]");
  const wrapper = field.parentElement?.querySelectorAll(CONTROLS).length === 1 ? field.parentElement : null;
  for (const start of [field, wrapper]) {
    let node = isTick ? start?.nextSibling : start?.previousSibling;
    while (node && !node.textContent?.trim() && !(node instanceof Element && node.matches(CONTROLS))) {
      node = isTick ? node.nextSibling : node.previousSibling;
    }
    if (node instanceof Element) {
      const isTaken = node instanceof HTMLLabelElement && node.control !== null;
      // A filter's tick box is often captioned by the link that does the same.
      const isOtherControl = node.matches(CONTROLS) && !(isTick && node.localName === "a");
      if (isTaken || isOtherControl || node.querySelector(CONTROLS) || !isShown(node)) return "";
      if (start !== field && node.localName !== "label") return "";
    }
    const text = clip(node instanceof Element ? shownText(node) : (node?.textContent ?? ""), 61);
    if (text) return text.length > 60 || !/\p{L}/u.test(text) ? "" : text.replace(/[\s:*]+$/, "");
  }
  return "";
}

/** A field's `name` where that is a word, such as "language". A tick's name is its group's. @param {Element} field */
function plainName(field) {
  const name = field.matches("[type=checkbox i], [type=radio i]") ? "" : attribute(field, "name");
  const isWord = /^[a-z]{4,20}$/.test(name) && !/^(field|input|text|value|data|select|option)$/.test(name);
  return isWord ? name[0].toUpperCase() + name.slice(1) : "";
}

/** The name of another link to the same place. @param {View} view @param {Element} link */
function twinName(view, link) {
  const href = attribute(link, "href");
  if (!href || /^(#|javascript:)/i.test(href)) return "";
  const isTwin = (/** @type {Element} */ other) => attribute(other, "href") === href && view.exposes(other);
  return view.controls.filter(isTwin).map((twin) => view.name(twin)).find(Boolean) ?? "";
}

/** @param {Element} control */
function iconName(control) {
  // The names are English, and would be wrong on a page in another language.
  if (!/^(en\b|$)/i.test(document.documentElement.lang)) return "";
  const marks = [control, ...control.querySelectorAll("i, span, svg, use, img")].slice(0, 8).flatMap((part) => {
    const file = attribute(part, "src").replace(/^.*\/|\.\w+(\?.*)?$/g, "");
    const symbol = part.localName === "use" ? attribute(part, "href") || attribute(part, "xlink:href") : "";
    return [...attribute(part, "class").split(/\s+/), file, symbol];
  });
  // "add-to-cart" and "remove-from-bag" do more than their last word says.
  if (marks.some((mark) => /(^|[^a-z])(add|remove|buy)/i.test(mark))) return "";
  const lastWord = (/** @type {string} */ mark) => {
    return mark.toLowerCase().split(/[^a-z]+/).findLast((word) => !/^(icon|btn|button|link|)$/.test(word));
  };
  const names = new Set(marks.flatMap((mark) => ICON_NAMES.get(lastWord(mark) ?? "") ?? []));
  return names.size === 1 ? [...names][0] : "";
}

/** @param {Element} image */
function imageFixes(image) {
  const caption = clip(image.closest("figure")?.querySelector("figcaption")?.textContent ?? "", 100);
  if (caption) return [setAttribute(image.localName === "img" ? "alt" : "aria-label", caption)];
  const isBesideText = !!image.closest("a[href], button")?.textContent?.trim();
  return isBesideText && image.localName === "img" ? [setAttribute("alt", "")] : [];
}
