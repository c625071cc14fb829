// Controls, images and frames with no name, or with one that differs from what they show.
import { attribute, clip, isShown, shownText } from "./dom.js";
import { nameFixes } from "./name_hints.js";
import { FIELD_ROLES, ROLES_NAMED_BY_CONTENT } from "./tables.js";
import { removeAttribute } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Hit} Hit */

/** @param {View} view @returns {Hit[]} */
export function unnamed(view) {
  const candidates = view.matching("a[href], area[href], button, input, select, textarea, summary, img, iframe, [role]");
  return candidates.flatMap((element) => {
    const rule = view.exposes(element) ? namingRule(view, element) : "";
    return rule && !hasName(view, element) ? [{ rule, element, fixes: nameFixes(view, rule, element) }] : [];
  });
}

/** @param {View} view @param {Element} element */
function namingRule(view, element) {
  const role = view.role(element);
  const isDecoration = /^(none|presentation)\b/i.test(attribute(element, "role"));
  if (element instanceof HTMLIFrameElement) {
    return isDecoration || element.tabIndex < 0 || isSpeck(element) ? "" : "frame-name";
  }
  if (element.matches("input[type=image i]") || role === "button") return "button-name";
  if (element.matches("details > summary:first-of-type") && (isDecoration || !attribute(element, "role"))) {
    return "button-name";
  }
  if (/^(link|doc-(backlink|biblioref|glossref|noteref))$/.test(role)) return "link-name";
  if (element.matches("area[href]:not([role])")) return "link-name";
  if (role === "menuitem") return "menuitem-name";
  // Date, colour and password fields have no ARIA role.
  if (FIELD_ROLES.has(role) || element.matches("input:not([role])")) return "field-name";
  const isImage = /^(img|image)$/.test(role) && element.getAttribute("alt") !== "";
  return isImage && !isSpeck(element) ? "image-name" : "";
}

/** Tracking pixels and helper frames show nothing that could be named. @param {Element} element */
function isSpeck(element) {
  const { width, height } = element.getBoundingClientRect();
  const isLaidOut = !(element instanceof HTMLImageElement) || element.hasAttribute("width") || element.naturalWidth > 0;
  return isLaidOut && width <= 1 && height <= 1;
}

/** @param {View} view @param {Element} element */
function hasName(view, element) {
  const isWritten = ["alt", "aria-label", "title"].some((name) => attribute(element, name));
  if (element.localName === "area") return isWritten || view.name(element) !== "";
  if (element instanceof HTMLInputElement && element.type === "image") {
    // Chromium falls back to "Submit", which says nothing of what the picture shows.
    const labels = attribute(element, "aria-labelledby").split(/\s+/).map((id) => document.getElementById(id));
    return isWritten || [...labels, ...(element.labels ?? [])].some((label) => label?.textContent?.trim());
  }
  // An icon font's glyph is a private-use character, which no agent can read.
  return /[^\s\p{Private_Use}\p{Cf}]/u.test(view.name(element));
}

/** @param {View} view @returns {Hit[]} */
export function mislabelled(view) {
  return view.matching("[aria-label], [aria-labelledby]").flatMap((element) => {
    if (!view.exposes(element) || !ROLES_NAMED_BY_CONTENT.has(view.role(element)) || !isShown(element)) return [];
    // A hover effect often stacks the label twice.
    const [shown, name] = [clip(shownText(element), 1000).replace(/^(.+) \1$/, "$1"), view.name(element)];
    // A lone letter or a number is a symbol or a badge, and a card is rightly named by its heading.
    const isLabel = /\p{L}.*\p{L}/u.test(shown) && !(shown.length > 60 && holdsWords(shown, name));
    if (!isLabel || !name || holdsWords(name, shown)) return [];
    const fixes = ["aria-label", "aria-labelledby"].filter((own) => element.hasAttribute(own)).map(removeAttribute);
    const note = `shows "${clip(shown, 60)}" but is named "${clip(name, 60)}"`;
    return [{ rule: "label-mismatch", element, note, fixes }];
  });
}

/** Whether the words of `part` stand together in `whole`. @param {string} whole @param {string} part */
function holdsWords(whole, part) {
  const words = (/** @type {string} */ text) => {
    const letters = text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
    const spaced = letters.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
    return ` ${spaced} `.replace(/ +/g, " ");
  };
  const bare = (/** @type {string} */ text) => words(text.replace(/\([^()]*\)/g, " "));
  const joined = (/** @type {string} */ text) => bare(text.replace(/(?<=\p{L})-(?=\p{L})/gu, ""));
  // A last word with a full stop may be cut short, as in "Ave.".
  const wanted = part.endsWith(".") ? bare(part).trimEnd() : bare(part);
  return words(whole).includes(wanted) || bare(whole).includes(wanted) || joined(whole).includes(joined(part));
}
