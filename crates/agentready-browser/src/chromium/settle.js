// Waiting inside the page, where our timers queue behind the page's own however busy the machine is.

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function size() {
  return `${document.querySelectorAll("*").length} ${document.body?.innerText.length}`;
}

function isMoving() {
  const ends = (/** @type {Animation} */ animation) =>
    Number(animation.effect?.getComputedTiming().endTime) < 2000;
  return document.getAnimations().some((animation) => animation.playState === "running" && ends(animation));
}

/** Resolves when the page has held still for a moment, or has had long enough. */
export async function settle() {
  for (let round = 0, before = size(); round < 10; round += 1) {
    await pause(150);
    const now = size();
    if (now === before && !isMoving()) return;
    before = now;
  }
}

/** Scrolls down, which wakes lists that load on sight, and lets a second pass. */
export async function linger() {
  scrollBy({ top: innerHeight * 2, behavior: "instant" });
  await pause(850);
}
