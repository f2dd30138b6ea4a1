import { endMeant, wireGestures } from "./gestures.js";

/**
 * @typedef {import("./control.js").Control} Control
 * @typedef {import("./gestures.js").Pointer} Pointer
 * @typedef {object} Handle something on a chart that can be dragged: a cursor or a dot
 * @property {Control} control which moves it
 * @property {string} x the slot that says how far across it is
 * @property {string} [y] for a dot, the slot that says how far down it is
 * @property {string} shown the slot that says whether it can be seen
 */

/**
 * Let a pointer read a chart by hovering, and move a control by pressing, tapping or dragging.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 * @param {() => void} redraw
 * @returns {() => string | undefined} gives the values that are being read off the chart, if any
 */
export function wireSurface(root, player, redraw) {
  /**
   * The stop that is pointed at, or that a press has moved to.
   * @type {{ control: Control, stop: number, isReached: boolean } | null}
   */
  let reading = null;
  let isKeyboardInUse = false;
  const handles = () => (player.canMove ? player.controls.flatMap(handlesOf) : []);

  /** @type {import("./gestures.js").Gestures["point"]} */
  const point = (surface, pointer) => {
    const nearest = pointer && nearestHandle(handles(), pointer);
    reading = nearest
      ? { control: nearest.handle.control, stop: nearest.stop, isReached: false }
      : null;
    placeGhost(surface, nearest);
    redraw();
  };

  /** @type {import("./gestures.js").Gestures["grab"]} */
  const grab = (surface, start, direction) => {
    const grabbed = handleMeant(handles(), start, direction);
    if (!grabbed) return null;
    isKeyboardInUse = false;
    placeGhost(surface, null);
    // A drag keeps to the handle that it started on, even when another comes nearer.
    return (pointer) => {
      const same = handles().filter(({ x }) => x === grabbed.x);
      const nearest = nearestHandle(same, pointer);
      if (!nearest) return;
      reading = { control: nearest.handle.control, stop: nearest.stop, isReached: true };
      nearest.handle.control.goToStop(nearest.stop);
    };
  };
  wireGestures(root, "[data-surface]", { point, grab });

  for (const kind of ["focusin", "keydown", "focusout"]) {
    root.addEventListener(kind, ({ target }) => {
      if (!(target instanceof HTMLElement && target.matches(".prw-surface"))) return;
      // A press gives the focus too, but no ring.
      if (kind === "focusin" && !target.matches(":focus-visible")) return;
      isKeyboardInUse = kind !== "focusout";
      if (isKeyboardInUse) point(target, null);
      else redraw();
    });
  }

  return () => {
    if (reading) {
      const { control, stop, isReached } = reading;
      const { narration, position } = control.table.at(stop);
      // What a finger has left on show holds only until something else moves the control.
      if (!isReached || position === control.positionText) return narration;
    }
    return isKeyboardInUse ? player.slots.narration : undefined;
  };
}

/**
 * Mark where a press would take a handle, or hide the mark.
 * @param {HTMLElement} surface
 * @param {{ handle: Handle, stop: number } | null | undefined} place
 */
function placeGhost(surface, place) {
  const ghost = /** @type {HTMLElement} */ (surface.firstElementChild);
  ghost.hidden = !place;
  if (!place) return;
  const { control, x, y } = place.handle;
  ghost.style.left = `${control.table.columns[x][place.stop]}%`;
  if (y) ghost.style.top = `${control.table.columns[y][place.stop]}%`;
}

/**
 * @param {Handle[]} handles
 * @param {Pointer} press
 * @param {number} direction
 * @returns {Handle | undefined}
 */
function handleMeant(handles, press, direction) {
  const isBand = handles.length === 2 && handles[0].control.neighbours.above;
  if (!isBand) return nearestHandle(handles, press)?.handle;
  const ends = handles.map(({ control: { table, position }, x }) => {
    return (Number(table.columns[x][table.nearestTo(position)]) * press.width) / 100;
  });
  const end = endMeant(ends, press.x, direction);
  return end === null ? undefined : handles[end];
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
