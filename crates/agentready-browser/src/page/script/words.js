// The word lists that the page script needs. They come from the language files with each call.

/** @typedef {"card" | "currency" | "description" | "disabled" | "overlay" | "selected" | "variantHint" | "variantName" | "variantValue"} List */

/** The letters that Unicode does not split into a plain letter and an accent. */
const PLAIN = new Map(Object.entries({ ı: "i", ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae", œ: "oe" }));

/** @type {Map<string, string>} */
const patterns = new Map();
/** @type {Map<string, RegExp>} */
const compiled = new Map();

/** @param {Record<List, string[]>} lists Phrases as `fold` spells them. */
export function learn(lists) {
  for (const [name, phrases] of Object.entries(lists)) {
    const choices = phrases.map((phrase) => phrase.replace(/[$.]/g, "\\$&")).join("|");
    patterns.set(name, `(?<![a-z])(?:${choices})(?![a-z])`);
  }
}

/**
 * A text in lower case and without accents.
 * @param {string} text
 */
export function fold(text) {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ıłøđßæœ]/g, (letter) => PLAIN.get(letter) ?? letter);
}

/**
 * @param {string} name
 * @param {() => string} source
 */
function expression(name, source) {
  const known = compiled.get(name) ?? new RegExp(source(), "u");
  compiled.set(name, known);
  return known;
}

/**
 * Whether a text holds a phrase of a list.
 * @param {List} list
 * @param {string} text
 */
export function says(list, text) {
  return expression(list, () => patterns.get(list) ?? "").test(fold(text));
}

/** Matches an amount of money in folded text. */
export function pricePattern() {
  return expression("price", () => {
    const currency = `(?:\\p{Sc}|${patterns.get("currency")})`;
    return `${currency}\\.?\\s?\\d|\\d(?:,-)?\\s?${currency}`;
  });
}

/** @param {string} text */
export function hasPrice(text) {
  return /\d/.test(text) && pricePattern().test(fold(text));
}

/**
 * Whether a label is a size, a weight or a colour and little more, such as "M", "250 g" or "Blue".
 * @param {string} label
 */
export function isVariantValue(label) {
  const value = `(?:${patterns.get("variantValue")})`;
  return expression("value", () => `^(?:${value}|${value}? ?\\d+(?:[.,]\\d+)? ?${value}?)$`).test(fold(label));
}
