import { all } from "./slots.js";

/**
 * Tell every view which metric is pointed at or focused.
 * @param {HTMLElement} root
 * @param {import("./channel.js").ModelChannel} channel
 */
export function wireHighlight(root, channel) {
  /** @param {EventTarget | null} target */
  const metricAt = (target) =>
    target instanceof Element && root.contains(target) ? target.closest("[data-numerator]") : null;

  /** @param {Element | null} metric */
  const light = (metric) => {
    /** @param {string} part */
    const cells = (part) => metric?.getAttribute(`data-${part}`)?.split(" ") ?? [];
    channel.highlight = metric && {
      numerator: cells("numerator"),
      denominator: cells("denominator"),
    };
    channel.publish();
  };

  for (const kind of ["pointerover", "focusin"]) {
    root.addEventListener(kind, ({ target }) => {
      if (metricAt(target)) light(metricAt(target));
    });
  }
  for (const kind of /** @type {const} */ (["pointerout", "focusout"])) {
    root.addEventListener(kind, (event) => {
      const { target, relatedTarget } = event;
      // A finger is out as soon as it lifts. Its tap gives the focus, whose loss ends the light.
      const isLifted = "pointerType" in event && event.pointerType === "touch";
      if (!metricAt(target) || (isLifted && metricAt(target)?.matches(":focus"))) return;
      light(metricAt(relatedTarget) ?? metricAt(root.querySelector(":focus-visible")));
    });
  }
}

/**
 * Mark each outcome with the part that it plays in the metric.
 * @param {HTMLElement} root
 * @param {import("./channel.js").Highlight} highlight
 */
export function showHighlight(root, highlight) {
  const parts = /** @type {const} */ (["numerator", "denominator"]);
  for (const element of all(root, ".prw-cell, .prw-pips [data-outcome]")) {
    const outcome = element.dataset.outcome ?? "";
    const role = parts.find((part) => highlight?.[part].includes(outcome)) ?? "rest";
    if (highlight) element.dataset.role = role;
    else delete element.dataset.role;
  }
}
