// Turns a report into elements. Text from a log only ever becomes a text node.

/**
 * The parts of the JSON report that the page shows. A null count is not measurable.
 * @typedef {number | null} Count
 * @typedef {{host: string | null, path: string}} Page
 * @typedef {"training" | "ai_search" | "user_fetch"} AiPurpose
 * @typedef {{date: string, ai_requests: Count} & Record<AiPurpose, Count>} Day
 * @typedef {object} Report
 * @property {{total: number, skipped: number, first_skipped: {source: string, line: number, cause: string}[]}} lines
 * @property {number} requests
 * @property {Count} ai_requests
 * @property {Count} human_page_views
 * @property {Count} ai_referred_visits
 * @property {{name: string, ai_requests: number, referred_visits: Count, crawl_to_refer: Count}[]} companies
 * @property {{name: string, purpose: string, requests: number, refused: number, statuses: Record<string, number>}[]} bots
 * @property {Day[]} daily
 * @property {(Page & {ai_requests: number} & Record<AiPurpose, number>)[]} top_pages
 * @property {{name: string, visits: number}[]} assistants
 * @property {(Page & {visits: number})[]} landing_pages
 * @property {{count: Count, pages: (Page & {requests: number})[]}} training_only
 * @property {{name: string, requests: number}[]} automation
 * @property {{message: string}[]} notes
 */

const ROWS = 10;
const DAY_MILLISECONDS = 86_400_000;
const CHART_DAYS = 366;
/** @type {AiPurpose[]} */
const AI_PURPOSES = ["training", "ai_search", "user_fetch"];
/** @type {Record<string, string>} */
const LABELS = { training: "Training", ai_search: "AI search", user_fetch: "User fetch", classic_search: "Classic search" };

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {(className: string, made: HTMLElement) => HTMLElement} */
const styled = (className, made) => Object.assign(made, { className });

/** @type {(value: Count | string) => string} */
const shown = (value) => value?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "not measurable";

/** @type {(page: Page) => string} */
const pageName = (page) => (page.host ?? "") + page.path;

/**
 * A titled table, or nothing if it has no rows.
 * @param {string} title
 * @param {string} explanation
 * @param {string[]} headers
 * @param {(Count | string)[][]} rows
 * @returns {HTMLElement[]}
 */
function table(title, explanation, headers, rows) {
  if (rows.length === 0) return [];
  const head = element("thead", element("tr", ...headers.map((header) => element("th", header))));
  const body = element("tbody", ...rows.map((row) => element("tr", ...row.map((cell) => element("td", shown(cell))))));
  const scroller = styled("scroll", element("div", element("table", head, body)));
  Object.assign(scroller, { tabIndex: 0, role: "group", ariaLabel: title });
  return [element("section", element("h2", title), element("p", explanation), scroller)];
}

/**
 * Stacked bars for the last year of the log. A day without requests leaves a gap.
 * @param {Day[]} days
 * @returns {HTMLElement[]}
 */
function chart(days) {
  const last = days.at(-1);
  if (!last) return [];
  /** @type {(day: Day) => number} */
  const age = (day) => (Date.parse(last.date) - Date.parse(day.date)) / DAY_MILLISECONDS;
  const recent = days.filter((day) => age(day) < CHART_DAYS);
  const most = Math.max(...recent.map((day) => day.ai_requests ?? 0));
  if (most === 0 || recent.length < 2) return [];

  const columns = Array.from({ length: age(recent[0]) + 1 }, () => element("div"));
  for (const day of recent) {
    const column = columns[columns.length - 1 - age(day)];
    column.title = `${day.date}: ${shown(day.ai_requests)}`;
    for (const purpose of AI_PURPOSES) {
      column.appendChild(styled(purpose, element("div"))).style.height = `${(100 * (day[purpose] ?? 0)) / most}%`;
    }
  }
  const summary = `From ${recent[0].date} to ${last.date}, in UTC. The busiest day had ${shown(most)}.`;
  const bars = Object.assign(styled("chart", element("div", ...columns)), { role: "img", ariaLabel: summary });
  const legend = AI_PURPOSES.map((purpose) => element("span", styled(purpose, element("i")), LABELS[purpose]));
  return [element("section", element("h2", "AI requests by day"), element("p", summary), bars, styled("legend", element("div", ...legend)))];
}

/** @type {(report: Report) => HTMLElement} */
function totals(report) {
  const figures = Object.entries({
    "AI requests": report.ai_requests,
    "AI-referred visits": report.ai_referred_visits,
    "Human page views": report.human_page_views,
    "All requests": report.requests,
  });
  return element("dl", ...figures.map(([label, count]) => element("div", element("dt", label), element("dd", shown(count)))));
}

/** @type {(report: Report) => HTMLElement[]} */
function notes({ lines, notes }) {
  const skipped = lines.first_skipped.slice(0, 1).map(
    (first) => `Skipped ${shown(lines.skipped)} of ${shown(lines.total)} lines. The first is line ${first.line} of ${first.source}: ${first.cause}.`,
  );
  return [...skipped, ...notes.map((note) => note.message)].map((text) => styled("note", element("p", text)));
}

/**
 * @param {Report} report
 * @returns {HTMLElement[]}
 */
export function render(report) {
  const classes = ["2xx", "3xx", "4xx", "5xx"];
  return [
    totals(report),
    ...notes(report),
    ...table(
      "Crawl-to-refer",
      "How many requests a company's AI bots made for each visit that its assistants sent.",
      ["Company", "AI requests", "Referred visits", "Requests a visit"],
      report.companies.map((row) => [row.name, row.ai_requests, row.referred_visits, row.crawl_to_refer]),
    ),
    ...chart(report.daily),
    ...table(
      "Bots",
      "By the name in the User-Agent, which this page does not check against addresses.",
      ["Bot", "Purpose", "Requests", ...classes, "Refused"],
      report.bots.map((bot) => [bot.name, LABELS[bot.purpose], bot.requests, ...classes.map((name) => bot.statuses[name]), bot.refused]),
    ),
    ...table(
      "Top pages",
      "The pages that AI bots asked for most.",
      ["Page", "AI requests", ...AI_PURPOSES.map((purpose) => LABELS[purpose])],
      report.top_pages.slice(0, ROWS).map((row) => [pageName(row), row.ai_requests, ...AI_PURPOSES.map((purpose) => row[purpose])]),
    ),
    ...table(
      "AI-referred visits",
      "A lower bound: some assistants do not identify themselves.",
      ["Assistant", "Visits"],
      report.assistants.map((row) => [row.name, row.visits]),
    ),
    ...table(
      "Landing pages",
      "Where those visitors arrived.",
      ["Page", "Visits"],
      report.landing_pages.slice(0, ROWS).map((row) => [pageName(row), row.visits]),
    ),
    ...table(
      `Training-only pages: ${shown(report.training_only.count)}`,
      "Read by training bots, but never searched, fetched for a user or visited from an assistant.",
      ["Page", "Requests"],
      report.training_only.pages.slice(0, ROWS).map((row) => [pageName(row), row.requests]),
    ),
    ...table(
      "Other automation",
      "Clients that are neither people nor bots of the table.",
      ["Name", "Requests"],
      report.automation.slice(0, ROWS).map((row) => [row.name, row.requests]),
    ),
  ];
}
