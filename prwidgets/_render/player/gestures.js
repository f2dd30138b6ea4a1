/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Pointer in an area, in pixels
 * @typedef {(pointer: Pointer) => void} Drag moves what was grabbed
 * @typedef {object} Gestures
 * @property {(area: HTMLElement, pointer: Pointer | null) => void} [point] without pressing; null
 *   once the pointer has gone
 * @property {(area: HTMLElement, pointer: Pointer, direction: number) => Drag | null} grab takes
 *   where the press began, and which way it has gone since: -1, 1, or 0 for neither. It gives null
 *   if it cannot yet tell what is meant.
 */

// A press has a direction once it has gone this far across.
const SLACK_PX = { mouse: 3, finger: 8 };
// Two handles that are closer than this look like one, which can be grabbed from this far.
const OVERLAP_PX = 12;

/**
 * Follow the mouse, a pen or a finger over some areas.
 *
 * A finger may have come down only to scroll the page. So it grabs nothing until it goes sideways
 * or lifts. The areas have `touch-action: pan-y`, and the browser cancels a finger that scrolls.
 * @param {HTMLElement} root
 * @param {string} selector of the areas
 * @param {Gestures} gestures
 */
export function wireGestures(root, selector, { point, grab }) {
  /** @type {{ id: number, area: HTMLElement, start: Pointer, drag: Drag | null } | null} */
  let press = null;

  /** @param {PointerEvent} event */
  const areaOf = ({ target }) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(selector));
  /**
   * @param {Pointer} pointer
   * @param {number} direction
   */
  const dragTo = (pointer, direction) => {
    if (!press) return;
    press.drag ??= grab(press.area, press.start, direction);
    press.drag?.(pointer);
  };
  const end = () => {
    press = null;
  };

  root.addEventListener("pointerdown", (event) => {
    const area = areaOf(event);
    if (!area || event.button !== 0 || !event.isPrimary) return;
    const start = pointerIn(area, event);
    press = { id: event.pointerId, area, start, drag: null };
    area.setPointerCapture(event.pointerId);
    if (!isFinger(event)) return dragTo(start, 0);
    point?.(area, start);
  });
  // The menu of a long press would cancel a finger that is only held.
  root.addEventListener("contextmenu", (event) => {
    if (press) event.preventDefault();
  });
  root.addEventListener("pointermove", (event) => {
    // New markup takes the area away, and the pointer's release then goes elsewhere.
    if (press && !press.area.isConnected) end();
    if (!press) {
      const area = areaOf(event);
      if (area && !isFinger(event)) point?.(area, pointerIn(area, event));
    } else if (event.pointerId === press.id) {
      const pointer = pointerIn(press.area, event);
      const [across, down] = [pointer.x - press.start.x, pointer.y - press.start.y];
      const slack = isFinger(event) ? SLACK_PX.finger : SLACK_PX.mouse;
      const isSideways = Math.abs(across) >= Math.max(slack, isFinger(event) ? Math.abs(down) : 0);
      if (press.drag || isSideways) dragTo(pointer, Math.sign(across));
    }
  });
  root.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    if (!press.drag) dragTo(pointerIn(press.area, event), 0);
    end();
  });
  root.addEventListener("pointercancel", (event) => {
    if (event.pointerId !== press?.id) return;
    point?.(press.area, null);
    end();
  });
  root.addEventListener("pointerout", (event) => {
    const area = areaOf(event);
    // A finger is out as soon as it lifts, which is when its values can first be read.
    if (area && !press && !isFinger(event)) point?.(area, null);
  });
}

/**
 * Say which end of a band a press means. Where one lies on the other, its direction decides.
 * @param {number[]} ends how far across the lower and the upper are, in pixels
 * @param {number} x of the press
 * @param {number} direction
 * @returns {0 | 1 | null} null until the press has a direction
 */
export function endMeant([lower, upper], x, direction) {
  const middle = (lower + upper) / 2;
  if (upper - lower >= OVERLAP_PX || Math.abs(x - middle) > OVERLAP_PX) return x < middle ? 0 : 1;
  if (direction === 0) return null;
  return direction < 0 ? 0 : 1;
}

/** @param {PointerEvent} event */
function isFinger({ pointerType }) {
  return pointerType === "touch";
}

/**
 * @param {HTMLElement} area
 * @param {PointerEvent} event
 * @returns {Pointer}
 */
function pointerIn(area, { clientX, clientY }) {
  const { left, top, width, height } = area.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top, width, height };
}
