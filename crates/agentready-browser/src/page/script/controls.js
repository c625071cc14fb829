// Describes one control. What it means is decided outside the page.

import { chooserOf, groupLabel } from "./cards.js";
import { INTERACTIVE, faceOf, generatedText, hintOf, lineage, textOf, tidy } from "./dom.js";
import { says } from "./words.js";

const CAPTCHA =
  ".g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, altcha-widget, #px-captcha, #captcha, .captcha, " +
  "iframe[src*=captcha], iframe[src*='challenges.cloudflare'], iframe[title*=captcha i], img[src*=captcha], " +
  "input[name*=captcha i]:not([type=hidden])";
const INVISIBLE_CAPTCHA =
  ".grecaptcha-badge *, [data-size=invisible], [src*='size=invisible'], button, [type=submit]";
const OPENS = /(?:location(?:\.href)?\s*=|location\.(?:assign|replace)\(|window\.open\()\s*["'`]([^"'`$]+)/;
// Unless the driver keeps the accessibility tree alive, each question rebuilds it. Past this budget
// controls are named from their markup.
const MAX_NAMING_MILLISECONDS = 3000;
let namingTime = 0;

const INPUT_ROLES = new Map([
  ...["submit", "button", "image"].map((type) => /** @type {const} */ ([type, "button"])),
  ...["hidden", "reset", "file", "range", "color"].map((type) => /** @type {const} */ ([type, ""])),
  ["radio", "choice"],
  ["checkbox", "checkbox"],
]);

/**
 * The kind of control that an element is, or "" when it is none.
 * @param {Element} element
 * @param {boolean} looksClickable
 * @returns {string}
 */
export function roleOf(element, looksClickable) {
  if (element.matches(CAPTCHA) && !element.matches(INVISIBLE_CAPTCHA)) return "captcha";
  if (element instanceof HTMLInputElement) return INPUT_ROLES.get(element.type) ?? "field";
  if (element.matches("textarea")) return "field";
  if (element.matches("select option, [role=radio], [role=option], [role=menuitemradio]")) return "choice";
  if (element.matches("select, label")) return "";
  if (element.matches("[role=checkbox], [role=switch]")) return "checkbox";
  if (element.matches("[role=combobox], [aria-haspopup=listbox]")) return "picker";
  if (destinationOf(element) && element.matches("a")) return "link";
  const isButton = element.matches(
    "a[href], button, summary, [role=button], [role=link], [role=menuitem], [onclick]",
  );
  const isBare = () => !lineage(element).some((outer) => outer.matches(`${INTERACTIVE}, label`));
  const isSwatch =
    element.matches("[data-size], [data-color], [data-colour]") && element.children.length === 0;
  if (!isButton && !((looksClickable || isSwatch) && isBare())) return "";
  return chooserOf(element) ? "choice" : "button";
}

/**
 * The form that activating an element would send.
 * @param {Element} element
 */
function submittedForm(element) {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  const form = isButton && ["submit", "image"].includes(element.type) ? element.form : null;
  return form?.matches("[method=dialog i]") ? null : form;
}

/**
 * Where a link or a submit button leads. Attributes are read, since a field named "action" hides the property.
 * @param {Element} element
 */
export function destinationOf(element) {
  const form = submittedForm(element);
  const written = form
    ? (element.getAttribute("formaction") ?? form.getAttribute("action") ?? "")
    : element.getAttribute("href");
  if (written === null || /^\s*javascript:/i.test(written)) return null;
  if (!form && /^\s*(?:#(?![/!]).*)?$/s.test(written)) return null;
  return URL.parse(written, document.baseURI)?.href ?? null;
}

/**
 * The address that a button's handler, or an inline script that names the button, is written to open.
 * @param {Element} element
 */
function scriptedDestinationOf(element) {
  const name = element.id || element.getAttribute("data-role");
  const naming = name && new RegExp(`(?<![\\w-])${name.replace(/[^\w-]/g, ".")}(?![\\w-])([^;]{0,200})`);
  const scripts = naming ? [...document.scripts].map((script) => naming.exec(script.text)?.[1]) : [];
  const opened = [element.getAttribute("onclick"), ...scripts].map((code) => OPENS.exec(code ?? "")?.[1]);
  const written = element.getAttribute("data-href") ?? opened.find(Boolean);
  return written ? (URL.parse(written, document.baseURI)?.href ?? null) : null;
}

/**
 * The fields that a submit button would send, as a query string.
 * @param {Element} element
 */
function payloadOf(element) {
  const form = submittedForm(element);
  if (!form) return null;
  const fields = [...form.querySelectorAll("input[type=hidden][name]"), element].filter((field) =>
    field.hasAttribute("name"),
  );
  const pairs = fields.map((field) => [
    field.getAttribute("name") ?? "",
    tidy(field.getAttribute("value"), 100),
  ]);
  return new URLSearchParams(pairs.slice(-50)).toString();
}

/**
 * Everything written on a control. It can differ from the name that assistive technology is given.
 * @param {Element} element
 */
export function wordsOn(element) {
  if (element instanceof HTMLOptionElement) return tidy(element.label);
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) {
    const drawn = generatedText(element);
    return tidy([drawn[0], textOf(element), drawn[1]].join(" ")) || tidy(element.getAttribute("title"));
  }
  const isButton = INPUT_ROLES.get(element.type) === "button";
  const labels = [...(element.labels ?? [])].map((label) => textOf(label));
  return tidy(
    [...labels, isButton ? element.value : element.placeholder, element.getAttribute("alt")].join(" "),
  );
}

/**
 * The name in Chromium's accessibility tree, which is empty behind a modal dialog and absent in other browsers.
 * @param {Element & {computedName?: string}} element
 * @param {boolean} visible
 */
function nameOf(element, visible) {
  if (!visible || namingTime > MAX_NAMING_MILLISECONDS) return writtenName(element);
  const began = performance.now();
  const name = tidy(element.computedName);
  namingTime += performance.now() - began;
  return name || writtenName(element);
}

/**
 * The text of the elements that an attribute such as `aria-labelledby` points to.
 * @param {Element} element
 * @param {string} attribute
 */
function referredText(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return tidy(ids.map((id) => root.getElementById(id)?.textContent).join(" "));
}

/** @param {Element} element */
function writtenName(element) {
  return referredText(element, "aria-labelledby") || tidy(element.getAttribute("aria-label"));
}

/**
 * What a control says of itself beside its label: a tooltip or a description.
 * @param {Element} element
 */
function noteOf(element) {
  const written = ["title", "aria-description"].map((name) => element.getAttribute(name));
  return tidy([...written, referredText(element, "aria-describedby")].filter(Boolean).join(". "));
}

/**
 * @param {Element} element
 * @param {string} role
 */
function isDisabled(element, role) {
  if (element.matches(":disabled, [disabled], [aria-disabled=true], .disabled, select:disabled *"))
    return true;
  if (element instanceof HTMLOptionElement && element.value === "") return true;
  return role === "choice" && says("disabled", classesOf(faceOf(element)));
}

/** @param {Element} element */
function classesOf(element) {
  // A utility class such as "disabled:opacity-50" says nothing about the present state.
  return [...element.classList]
    .filter((name) => !name.includes(":") && !name.endsWith("false"))
    .join(" ")
    .replace(/[-_]+/g, " ");
}

/** @param {Element} element */
function isSelected(element) {
  const isMarked = element.matches(
    ":checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true]",
  );
  return (
    isMarked ||
    (!element.matches("input, option") && says("selected", classesOf(element)))
  );
}

/**
 * The element that stands for a choice's group, and what that group is called.
 * @param {Element} element
 * @returns {[Element, string]}
 */
export function groupOf(element) {
  const named = element.closest("select, [role=radiogroup], [role=listbox]");
  if (!named && element instanceof HTMLInputElement) {
    const scope = element.form ?? /** @type {ParentNode} */ (element.getRootNode());
    const first = scope.querySelector(`input[type=radio][name="${CSS.escape(element.name)}"]`) ?? element;
    const fieldset = element.closest("fieldset");
    return [first, `${fieldset ? groupLabel(fieldset) : ""} ${element.name}`];
  }
  const box = named ?? chooserOf(element) ?? element.parentElement ?? element;
  return [box, `${groupLabel(box)} ${tidy(`${box.getAttribute("name") ?? ""} ${box.id}`)}`];
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {boolean} visible
 */
export function describe(element, role, visible) {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  const icon = role === "button" ? element.querySelector("svg, i, img") : null;
  return {
    role,
    name: nameOf(element, visible && !(element instanceof HTMLOptionElement)),
    text: wordsOn(element),
    note: noteOf(element),
    hint: tidy(`${hintOf(element)} ${icon ? hintOf(icon) : ""}`),
    url: destinationOf(element),
    script_url: role === "button" ? scriptedDestinationOf(element) : null,
    payload: payloadOf(element),
    gets:
      (
        element.getAttribute("formmethod") ?? submittedForm(element)?.getAttribute("method")
      )?.toLowerCase() !== "post",
    field_type:
      isField && role !== "button"
        ? element.type
        : element.matches("option, [role=option], [role=radio]")
          ? "option"
          : null,
    hidden: !visible,
    unfilled: isField && element.validity.valueMissing,
    disabled: isDisabled(element, role),
    selected: ["choice", "checkbox"].includes(role) && isSelected(element),
  };
}
