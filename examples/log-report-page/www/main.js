// Feeds the chosen files to the WebAssembly reader, piece by piece, so that their size does not matter.

import { element, render } from "./render.js";

/**
 * The class that src/lib.rs exports.
 * @typedef {object} Logs
 * @property {(name: string) => void} open
 * @property {(bytes: Uint8Array) => void} push
 * @property {() => void} close
 * @property {() => string} json
 * @property {() => string} csv
 * @property {() => void} free
 */

const PIECE_BYTES = 1 << 20;

const input = /** @type {HTMLInputElement} */ (document.getElementById("files"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const [drop, problems, status, report] = ["drop", "problems", "status", "report"].map(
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
reader.catch(() => problems.append(element("p", "The reader did not load. Run build.sh, and open the page over HTTP.")));

/**
 * @param {Logs} logs
 * @param {File} file
 * @returns {Promise<boolean>} whether the file was a readable log
 */
async function readFile(logs, file) {
  try {
    logs.open(file.name);
    for (let start = 0; start < file.size; start += PIECE_BYTES) {
      const piece = new Uint8Array(await file.slice(start, start + PIECE_BYTES).arrayBuffer());
      logs.push(piece);
      progress.value += piece.length;
    }
    logs.close();
    return true;
  } catch (error) {
    problems.append(element("p", `${file.name} was left out: ${error}`));
    return false;
  }
}

/** @param {File[]} files */
async function show(files) {
  const Logs = await reader;
  if (files.length === 0 || !progress.hidden) return;
  for (const part of [problems, status, report]) part.replaceChildren();
  for (const link of downloads.splice(0)) URL.revokeObjectURL(link);
  Object.assign(progress, { hidden: false, value: 0, max: files.reduce((sum, file) => sum + file.size, 1) });

  const logs = new Logs();
  let read = 0;
  for (const file of files) read += Number(await readFile(logs, file));
  if (read > 0) {
    const json = logs.json();
    const links = element("div", download("JSON", `${json}\n`), download("CSV", logs.csv()));
    links.className = "downloads";
    report.append(...render(JSON.parse(json)), links);
  }
  logs.free();
  progress.hidden = true;
  status.textContent = `Read ${read} of ${files.length} ${files.length === 1 ? "file" : "files"}.`;
}

/** @type {string[]} */
const downloads = [];

/**
 * @param {string} format
 * @param {string} content
 * @returns {HTMLElement}
 */
function download(format, content) {
  const href = URL.createObjectURL(new Blob([content]));
  downloads.push(href);
  return Object.assign(element("a", `Save as ${format}`), { href, download: `ai-traffic.${format.toLowerCase()}` });
}

input.addEventListener("change", () => {
  show([...(input.files ?? [])]);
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
  show([...(event.dataTransfer?.files ?? [])]);
});
