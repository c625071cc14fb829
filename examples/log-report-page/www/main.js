// Feeds the chosen files to the WebAssembly reader, piece by piece, and shows the HTML report that it makes.

import { dropped, inReadingOrder } from "./files.js";

/** @typedef {import("./files.js").Chosen} Chosen */

/**
 * The class that src/lib.rs exports.
 * @typedef {object} Logs
 * @property {(name: string) => void} open
 * @property {(bytes: Uint8Array) => void} push
 * @property {() => boolean} close
 * @property {() => [string, string, string]} finish
 * @property {() => void} free
 */

const PIECE_BYTES = 1 << 20;
const MAX_NAMES_SHOWN = 20;

const input = /** @type {HTMLInputElement} */ (document.getElementById("files"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const [drop, problems, status, downloads, report] = ["drop", "problems", "status", "downloads", "report"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @returns {Promise<new () => Logs>} */
async function loadReader() {
  const module = await import(new URL("pkg/logs.js", import.meta.url).href);
  await module.default();
  return module.Logs;
}

// Loaded at once, so that the page works on after the network is switched off.
const reader = loadReader();
reader.catch(() => complain("The reader did not load. Run build.sh, and open the page over HTTP."));

/** @param {string} text */
function complain(text) {
  problems.append(Object.assign(document.createElement("p"), { textContent: text }));
}

/** Aborted when a newer choice replaces the one that is being read or shown. */
let choice = new AbortController();

/** @param {Chosen[] | Promise<Chosen[]>} files */
async function choose(files) {
  choice.abort();
  choice = new AbortController();
  const { signal } = choice;
  for (const part of [problems, status, downloads, report]) part.replaceChildren();
  try {
    await show(await inReadingOrder(await files), signal);
  } catch (error) {
    if (!signal.aborted) complain(`The files could not be read: ${error}`);
  }
  if (!signal.aborted) progress.hidden = true;
}

/**
 * @param {Chosen[]} files
 * @param {AbortSignal} signal
 */
async function show(files, signal) {
  const Logs = await reader;
  signal.throwIfAborted();
  Object.assign(progress, { hidden: false, value: 0, max: files.reduce((sum, { file }) => sum + file.size, 1) });
  const logs = new Logs();
  try {
    const names = [];
    for (const chosen of files) {
      if (await readFile(logs, chosen, signal)) names.push(chosen.name);
    }
    signal.throwIfAborted();
    if (names.length > 0) showReport(logs.finish(), signal);
    const shown = names.sort().slice(0, MAX_NAMES_SHOWN).join(", ") + (names.length > MAX_NAMES_SHOWN ? ", …" : "");
    status.textContent = `Read ${names.length} of ${files.length} ${files.length === 1 ? "file" : "files"}${shown && `: ${shown}`}.`;
  } finally {
    logs.free();
  }
}

/**
 * @param {Logs} logs
 * @param {Chosen} chosen
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether the file was a readable log
 */
async function readFile(logs, { name, file }, signal) {
  try {
    let isAllNew;
    while (isAllNew === undefined) {
      logs.open(name);
      for (let start = 0; start < file.size; start += PIECE_BYTES) {
        const piece = new Uint8Array(await file.slice(start, start + PIECE_BYTES).arrayBuffer());
        signal.throwIfAborted();
        logs.push(piece);
        progress.value += piece.length;
      }
      isAllNew = logs.close();
      if (isAllNew === undefined) progress.max += file.size;
    }
    if (!isAllNew) complain(`Another file holds some or all of ${name} too. That counts once.`);
    return true;
  } catch (error) {
    signal.throwIfAborted();
    complain(`${name} was left out: ${error}`);
    return false;
  }
}

/**
 * @param {[string, string, string]} forms the report as HTML, JSON and CSV
 * @param {AbortSignal} signal
 */
function showReport([html, json, csv], signal) {
  const [page] = [["html", html], ["json", json], ["csv", csv]].map(([form, content]) => {
    const href = URL.createObjectURL(new Blob([content], { type: `text/${form}` }));
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    const link = { href, download: `ai-traffic.${form}`, textContent: `Save as ${form.toUpperCase()}` };
    downloads.append(Object.assign(document.createElement("a"), link));
    return href;
  });
  // No script runs in the frame. It keeps our origin so that it can be made as tall as the report.
  const frame = Object.assign(document.createElement("iframe"), { title: "The report", sandbox: "allow-same-origin", src: page });
  frame.addEventListener("load", () => {
    const root = frame.contentDocument?.documentElement;
    const fit = new ResizeObserver(() => (frame.style.height = `${(root?.offsetHeight ?? 0) + 1}px`));
    if (root) fit.observe(root);
    root?.addEventListener("dragenter", () => drop.classList.add("over"));
    signal.addEventListener("abort", () => fit.disconnect());
  });
  report.append(frame);
}

input.addEventListener("change", () => {
  const files = [...(input.files ?? [])].map((file) => ({ name: file.name, file }));
  if (files.length > 0) choose(files);
  // Lets the same file be chosen again.
  input.value = "";
});
window.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
window.addEventListener("dragleave", () => drop.classList.remove("over"));
window.addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  if (event.dataTransfer?.types.includes("Files")) choose(dropped(event.dataTransfer));
});
