// The accessibility tree reaches into closed shadow roots, so the page script has to as well.
{
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function attachShadow(/** @type {ShadowRootInit} */ init) {
    return attach.call(this, { ...init, mode: "open" });
  };
}
