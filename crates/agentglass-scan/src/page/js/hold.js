// Keeps a page with a timed refresh from leaving while it is read. An instant redirect is followed.
(() => {
  const scope = /** @type {{navigation?: EventTarget, isHeld?: boolean}} */ (/** @type {unknown} */ (globalThis));
  scope.navigation?.addEventListener("navigate", (event) => {
    const delays = [...document.querySelectorAll("meta[http-equiv=refresh i]")].map((tag) => {
      return parseInt(tag.getAttribute("content") ?? "", 10);
    });
    const isDue = (/** @type {number} */ delay) => delay > 0 && delay * 1000 <= performance.now();
    if (scope.isHeld || isDue(delays.find((delay) => delay >= 0) ?? 0)) event.preventDefault();
  });
})();
