/**
 * @typedef {import("./control.js").Control} Control
 * @typedef {object} Handle something on a chart that can be dragged: a cursor or a dot
 * @property {Control} control which moves it
 * @property {string} x the slot that says how far across it is
 * @property {string} [y] for a dot, the slot that says how far down it is
 * @property {string} shown the slot that says whether it can be seen
 * @typedef {{ x: number, y: number, width: number, height: number }} Pointer in the surface, in pixels
 */

/**
 * Let a pointer read a chart by hovering, and move a control by pressing or dragging.
 * @param {HTMLElement} root
 * @param {Control[]} controls
 * @param {(narration: string | null) => void} showNarration
 */
export function wireSurface(root, controls, showNarration) {
  // A drag keeps to the handle that it started on, even when another comes nearer.
  let grabbed = "";
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const surface = /** @type {HTMLElement} */ (event.target);
    if (!surface.dataset.surface) return;
    const { left, top, width, height } = surface.getBoundingClientRect();
    const pointer = { x: event.clientX - left, y: event.clientY - top, width, height };
    const isPressed = surface.hasPointerCapture(event.pointerId);
    const handles = controls.flatMap(handlesOf).filter(({ x }) => !isPressed || x === grabbed);
    const nearest = nearestHandle(handles, pointer);
    if (!nearest) return;
    const { handle, stop } = nearest;
    const isGrabbed = event.type === "pointerdown" && event.button === 0;
    if (isGrabbed) {
      surface.setPointerCapture(event.pointerId);
      grabbed = handle.x;
    }
    const isHovering = !isPressed && event.type === "pointermove";
    const frame = handle.control.table.at(stop);

    const ghost = /** @type {HTMLElement} */ (surface.firstElementChild);
    ghost.hidden = !isHovering;
    ghost.style.left = `${frame[handle.x]}%`;
    if (handle.y) ghost.style.top = `${frame[handle.y]}%`;
    showNarration(isHovering ? frame.narration : null);
    if (isPressed || isGrabbed) handle.control.goToStop(stop);
  };
  root.addEventListener("pointerdown", follow);
  root.addEventListener("pointermove", follow);
  root.addEventListener("pointerout", follow);
}

/**
 * List what a control moves: its cursor, or else each of its dots.
 * @param {Control} control
 * @returns {Handle[]}
 */
export function handlesOf(control) {
  const slots = Object.keys(control.table.columns);
  const cursor = slots.find((slot) => /^cursor\d+$/.test(slot));
  if (cursor) return [{ control, x: cursor, shown: cursor.replace("cursor", "cursor_shown") }];
  const dots = slots.filter((slot) => /^x\d+$/.test(slot)).map((slot) => slot.slice(1));
  return dots.map((dot) => ({ control, x: `x${dot}`, y: `y${dot}`, shown: `shown${dot}` }));
}

/**
 * Find the handle and the stop that come nearest to the pointer.
 * @param {Handle[]} handles
 * @param {Pointer} pointer
 */
export function nearestHandle(handles, pointer) {
  const found = handles.flatMap((handle) => {
    const { table, position } = handle.control;
    const stop = handle.control.reachable(table.nearest((at) => distanceTo(handle, at, pointer)));
    // Several cursors can each reach the pointer. The one with the shortest way to go then wins.
    const travel = Math.abs(table.stops[stop] - position);
    return stop < 0 ? [] : [{ handle, stop, travel, distance: distanceTo(handle, stop, pointer) }];
  });
  return found.sort((a, b) => a.distance - b.distance || a.travel - b.travel).at(0);
}

/**
 * @param {Handle} handle
 * @param {number} stop
 * @param {Pointer} pointer
 */
function distanceTo({ control, x, y, shown }, stop, pointer) {
  const columns = control.table.columns;
  const across = (Number(columns[x][stop]) * pointer.width) / 100 - pointer.x;
  if (columns[shown][stop] === "hidden") return Number.MAX_VALUE;
  // Whole pixels, so that a round number wins over a longer one in the same place.
  if (!y) return Math.round(Math.abs(across));
  return Math.hypot(across, (Number(columns[y][stop]) * pointer.height) / 100 - pointer.y);
}
