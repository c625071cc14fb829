// Finds the files in a drop, which may hold folders, and puts them in the order in which to read them.

/**
 * @typedef {object} Chosen
 * @property {string} name its path within the drop
 * @property {File} file
 */

/**
 * Call it during the drop event: the browser empties the transfer afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<Chosen[]>}
 */
export async function dropped(transfer) {
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

/**
 * The files at any depth, without hidden ones.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, failed) => /** @type {FileSystemFileEntry} */ (entry).file(done, failed));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // Each call gives only some of a folder's entries.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (batch.length === 0) return files;
    const visible = batch.filter((child) => !child.name.startsWith("."));
    files.push(...(await Promise.all(visible.map(filesUnder))).flat());
  }
}

/**
 * Saved tallies from the largest, then logs from the smallest, so that a log that is given twice is recognised.
 * @param {Chosen[]} files
 * @returns {Promise<Chosen[]>}
 */
export async function inReadingOrder(files) {
  const ranked = files.map(async (chosen) => {
    const start = await chosen.file.slice(0, 64).text().catch(() => "");
    return { chosen, rank: start.includes('"agentready_tally"') ? -chosen.file.size : chosen.file.size };
  });
  return (await Promise.all(ranked)).sort((a, b) => a.rank - b.rank).map(({ chosen }) => chosen);
}
