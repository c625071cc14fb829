// Filters an audit's products and draws one page of them. Whatever a site wrote becomes text, never markup.
(() => {
  /** @typedef {[url: string, name: string, sku: string, price: string, stock: string, status: string, findings: number[], detail: string]} Row */
  const PAGE = 50;
  /** @type {Record<string, string>} */
  const TONES = { blocked: "bad", faulty: "fair", ready: "good", unread: "neutral" };

  /** @param {string} name */
  const part = (name) => /** @type {HTMLInputElement} */ (document.getElementById(`product-${name}`));
  /** @type {Row[]} */
  const rows = JSON.parse(part("data").textContent ?? "[]");
  const searched = rows.map(([url, name, sku]) => `${url} ${name} ${sku}`.toLowerCase());
  const findingNames = [...part("finding").children].slice(1).map((option) => option.textContent ?? "");
  let matches = rows;
  let first = 0;

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /** @param {Row} row */
  function drawRow([url, name, sku, price, stock, status, findings, detail]) {
    const link = element("a", /^https?:\/\//.test(url) ? { href: url } : {}, name || url);
    const badge = element("span", { class: `badge ${TONES[status]}` }, status);
    const names = findings.map((number) => findingNames[number]);
    const found = names.slice(0, 1).map((worst) => element("span", { class: "code" }, worst));
    const rest = names.slice(1).map((other) => other.split(" · ")[1]).join(", ");
    const notes = [detail, rest && `Also: ${rest}`].filter(Boolean).map((note) => element("small", {}, note));
    return element(
      "tr",
      { role: "row" },
      element("th", { role: "rowheader", scope: "row" }, link, element("small", {}, sku)),
      element("td", { role: "cell", class: "number" }, price, element("small", {}, stock)),
      element("td", { role: "cell" }, badge),
      element("td", { role: "cell", class: "words" }, ...found, ...notes),
    );
  }

  /** @param {number} from */
  function show(from) {
    first = from;
    const page = matches.slice(first, first + PAGE);
    const [start, end, all] = [first + 1, first + page.length, matches.length].map((n) => n.toLocaleString("en"));
    part("rows").replaceChildren(...page.map(drawRow));
    part("count").textContent = page.length ? `${start} to ${end} of ${all}` : "No product matches.";
    part("previous").disabled = first === 0;
    part("next").disabled = first + PAGE >= matches.length;
  }

  function filter() {
    const words = part("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const [status, finding] = [part("status").value, part("finding").value];
    matches = rows.filter(
      (row, at) =>
        (!status || row[5] === status) &&
        (!finding || row[6].includes(Number(finding))) &&
        words.every((word) => searched[at].includes(word)),
    );
    show(0);
  }

  for (const name of ["search", "status", "finding"]) part(name).addEventListener("input", filter);
  part("previous").addEventListener("click", () => show(first - PAGE));
  part("next").addEventListener("click", () => show(first + PAGE));
  filter();
})();
