/** @typedef {import("./player.js").Player} Player */

/**
 * Let a pointer read a chart by hovering, and move the position by pressing or dragging.
 * @param {HTMLElement} root
 * @param {Player} player
 * @param {(reading: string | null) => void} showReading
 */
export function wireSurface(root, player, showReading) {
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const surface = /** @type {HTMLElement} */ (event.target);
    const { frames } = player;
    if (!surface.dataset.surface || !frames.stops.length) return;
    if (event.type === "pointerdown" && event.button === 0) {
      surface.setPointerCapture(event.pointerId);
    }
    const isPressed = surface.hasPointerCapture(event.pointerId);
    const isHovering = !isPressed && event.type === "pointermove";
    const stop = stopUnder(event, surface, frames);
    const frame = frames.at(stop);

    const ghost = /** @type {HTMLElement} */ (surface.firstElementChild);
    ghost.hidden = !isHovering;
    ghost.style.left = `${frame.rule ?? frame.x0}%`;
    if (!frame.rule) ghost.style.top = `${frame.y0}%`;
    showReading(isHovering ? frame.reading : null);
    if (isPressed) player.goToStop(stop);
  };
  root.addEventListener("pointerdown", follow);
  root.addEventListener("pointermove", follow);
  root.addEventListener("pointerout", follow);
}

/**
 * @param {PointerEvent} event
 * @param {HTMLElement} surface
 * @param {import("./frames.js").Frames} frames
 */
function stopUnder(event, surface, frames) {
  const box = surface.getBoundingClientRect();
  const [x, y] = [event.clientX - box.left, event.clientY - box.top];
  const { rule, x0, y0, shown0 } = frames.columns;
  // Whole pixels, so that a round number wins over a longer one in the same place.
  return frames.nearest((stop) => {
    if (rule) return Math.round(Math.abs((+rule[stop] * box.width) / 100 - x));
    if (shown0[stop] === "hidden") return Number.POSITIVE_INFINITY;
    return Math.hypot((+x0[stop] * box.width) / 100 - x, (+y0[stop] * box.height) / 100 - y);
  });
}
