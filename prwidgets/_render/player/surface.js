/**
 * @typedef {import("./player.js").Player} Player
 * @typedef {{ source: Player, place: number }} Dot
 */

/**
 * Let a pointer read a chart by hovering, and move the position by pressing or dragging.
 * @param {HTMLElement} root
 * @param {Player} player
 * @param {(reading: string | null) => void} showReading
 */
export function wireSurface(root, player, showReading) {
  let grabbed = 0;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const surface = /** @type {HTMLElement} */ (event.target);
    if (!surface.dataset.surface) return;
    const isPressed = surface.hasPointerCapture(event.pointerId);
    const dots = dotsOf(player).filter(({ place }) => !isPressed || place === grabbed);
    const found = dots.map((dot) => ({ ...dot, ...nearestStop(event, surface, dot) }));
    const [nearest] = found.sort((a, b) => a.distance - b.distance);
    if (!nearest) return;
    const { source, place, stop } = nearest;
    const isGrabbed = event.type === "pointerdown" && event.button === 0;
    if (isGrabbed) {
      surface.setPointerCapture(event.pointerId);
      grabbed = place;
    }
    const isHovering = !isPressed && event.type === "pointermove";
    const frame = source.frames.at(stop);

    const ghost = /** @type {HTMLElement} */ (surface.firstElementChild);
    ghost.hidden = !isHovering;
    ghost.style.left = `${frame.rule ?? frame[`x${place}`]}%`;
    if (!frame.rule) ghost.style.top = `${frame[`y${place}`]}%`;
    showReading(isHovering ? frame.reading : null);
    if (isPressed || isGrabbed) source.goToStop(stop);
  };
  root.addEventListener("pointerdown", follow);
  root.addEventListener("pointermove", follow);
  root.addEventListener("pointerout", follow);
}

/**
 * List what can be dragged: the rule, or else each dot, with the player that moves it.
 * @param {Player} player
 * @returns {Dot[]}
 */
function dotsOf(player) {
  if (player.frames.columns.rule) return [{ source: player, place: 0 }];
  return player.sources.flatMap((source) =>
    Object.keys(source.frames.columns)
      .filter((name) => /^x\d+$/.test(name))
      .map((name) => ({ source, place: Number(name.slice(1)) })),
  );
}

/**
 * @param {PointerEvent} event
 * @param {HTMLElement} surface
 * @param {Dot} dot
 */
function nearestStop(event, surface, { source: { frames }, place }) {
  const { left, top, width, height } = surface.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  const rule = frames.columns.rule;
  const [xs, ys, shown] = ["x", "y", "shown"].map((name) => frames.columns[name + place]);
  /** @param {number} stop */
  const distance = (stop) => {
    // Whole pixels, so that a round number wins over a longer one in the same place.
    if (rule) return Math.round(Math.abs((+rule[stop] * width) / 100 - x));
    if (shown[stop] === "hidden") return Number.MAX_VALUE;
    return Math.hypot((+xs[stop] * width) / 100 - x, (+ys[stop] * height) / 100 - y);
  };
  const stop = frames.nearest(distance);
  return { stop, distance: distance(stop) };
}
