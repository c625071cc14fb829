// Checks the page's scan in the reader's own browser: the hash of its bytes, and the AX from its findings.
(() => {
  /** @typedef {{id: string, severity: string, verifier_decision?: string}} Finding */
  /** @typedef {{findings: Finding[], patches: {verified: boolean, fixes: string[]}[]}} Scan */

  /** @type {Record<string, number>} */
  const WEIGHTS = { critical: 18, high: 12, medium: 6, low: 2 };

  /** @param {string} id */
  const textOf = (id) => document.getElementById(id)?.textContent?.trim() ?? "";

  /** In hundredths until the end, so that nothing is rounded twice. @param {Scan} scan */
  function axOf({ findings, patches }) {
    const kept = findings.filter((finding) => finding.verifier_decision !== "false-positive");
    const fixed = new Set(patches.filter((patch) => patch.verified).flatMap((patch) => patch.fixes));
    const weigh = (/** @type {Finding[]} */ some) => some.reduce((sum, { severity }) => sum + WEIGHTS[severity], 0);
    const bonus = Math.min(3500, 65 * weigh(kept.filter(({ id }) => fixed.has(id))));
    return Math.round(Math.min(10000, Math.max(0, 10000 - 100 * weigh(kept) + bonus)) / 100);
  }

  async function check() {
    if (!isSecureContext) return "Your browser hashes only on HTTPS or on localhost. Use the commands below.";
    const bytes = Uint8Array.from(atob(textOf("bytes")), (character) => character.charCodeAt(0));
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const address = `sha256:${[...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    if (address !== textOf("address")) return `Wrong address: these bytes are ${address}.`;
    const ax = axOf(JSON.parse(new TextDecoder().decode(bytes)));
    if (String(ax) !== textOf("ax")) return `Wrong score: these findings give an AX of ${ax}.`;
    return `Verified in your browser: the bytes have this address, and their findings give an AX of ${ax}.`;
  }

  check().catch((error) => `The check failed: ${error}`).then((result) => {
    document.getElementById("check")?.replaceChildren(result);
  });
})();
