import { toNumber } from "./control.js";
import { endMeant, wireGestures } from "./gestures.js";
import { all } from "./slots.js";
import { readTyped } from "./typed.js";

/** @typedef {import("./control.js").Control} Control */

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
/** @type {Record<string, number>} */
const LEAPS = { PageUp: 0.1, PageDown: -0.1 };
// These tracks take the pointer in place of their inputs. A band's two lie one on the other, and a
// member's would move under a finger that only scrolls the list.
const TRACKS = ".prw-handles, .prw-spark";
// The middle of a handle stays this far from the ends of its track, as the style sheets have it.
const HALF_HANDLE_PX = { band: 10, member: 5 };

/**
 * Let the track, the number field, the reset button and the keys move a control. That is the first,
 * unless an element's `data-steps` gives the index of another.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
export function wireSlider(root, player) {
  const { controls } = player;
  /** @param {HTMLElement} input */
  const controlOf = (input) => controls[Number(input.dataset.steps)];
  /** @param {string} text */
  const complain = (text) => {
    // In a list, each control has a place of its own for this.
    const near = root.querySelector("[role=row]:focus-within [data-problem]");
    const problem = near ?? root.querySelector("[data-problem]");
    if (problem) problem.textContent = text;
  };

  /**
   * @param {Control} control
   * @param {string} text
   * @returns {string} anything that the user should be told
   */
  const goToTyped = (control, text) => {
    const isKnown = [...control.table.stops, control.position].includes(toNumber(text));
    if (player.isCutOff && !isKnown) return `Only Python can count at ${text}, and it has stopped.`;
    return control.objectionTo(text) || control.goToTyped(text);
  };

  /** @param {HTMLInputElement} field */
  const commit = (field) => {
    if (!("typing" in field.dataset)) return;
    delete field.dataset.typing;
    const [control, isWhole] = [controlOf(field), "whole" in field.dataset];
    const read = readTyped(field.value, isWhole);
    if ("percent" in field.dataset && !("text" in read && +read.text > 0 && +read.text < 100)) {
      complain(("problem" in read && read.problem) || "Type a percentage above 0 and below 100.");
      return control.redraw();
    }
    if ("text" in read && (!isWhole || /^\+?0*[1-9]\d*$/.test(read.text))) {
      complain(goToTyped(control, read.text));
      return control.redraw();
    }
    const example = control.table.columns.position?.[1];
    const advice = `Type a number${isWhole ? " from 1 with no decimals" : ""}, such as ${example}.`;
    complain(("problem" in read && read.problem) || advice);
    control.redraw();
  };

  /**
   * Give the event's target, if it is one of the elements that move the control.
   * @param {Event} event
   */
  const inputOf = (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    return "steps" in target.dataset ? target : null;
  };

  root.addEventListener("input", (event) => {
    const input = inputOf(event);
    if (!input) return;
    complain("");
    const control = controlOf(input);
    if (input.role === "spinbutton") input.dataset.typing = "";
    else if ("byHandle" in input.dataset) control.goToStop(stopNearPlace(control, +input.value));
    else control.goToStop(control.table.nearestTo(+input.value));
  });
  wireGestures(root, TRACKS, {
    grab(track, press, direction) {
      complain("");
      return player.canMove ? grabHandle(track, controls, press, direction) : null;
    },
  });
  // The track itself cannot take the focus, so a press on it would take the focus from the handle.
  root.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(TRACKS)) event.preventDefault();
  });
  for (const kind of ["change", "focusout"]) {
    root.addEventListener(kind, (event) => {
      const input = inputOf(event);
      if (input) commit(input);
    });
  }
  root.addEventListener("click", (event) => {
    const starts = /** @type {HTMLElement} */ (event.target).dataset.go?.split(" ") ?? [];
    const moves = [...starts.entries()];
    // Of two handles, the upper goes first if it stands in the way of the lower.
    if (moves.length && controls[0].objectionTo(starts[0])) moves.reverse();
    for (const [index, start] of moves) complain(controls[index].goToTyped(start));
  });
  root.addEventListener("keydown", (event) => {
    const input = inputOf(event);
    if (!input || !player.canMove || event.ctrlKey || event.metaKey || event.altKey) return;
    const [control, isField] = [controlOf(input), input.role === "spinbutton"];
    // JupyterLab swallows the change event that Enter would fire.
    if (isField && event.key === "Enter") {
      commit(input);
      if (event.shiftKey) return;
    } else if (isField && event.key === "Escape" && "typing" in input.dataset) {
      delete input.dataset.typing;
      control.redraw();
    } else if (isField && !/Up|Down/.test(event.key)) {
      // The other keys edit the text.
      return;
    } else {
      commit(input);
      const isLog = input.matches("[data-by-handle], [data-percent]");
      const stop = stopForKey(event, control, isLog);
      if (stop === undefined) return;
      if (stop !== null) control.goToStop(stop);
    }
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * Find the stop whose handle is nearest to a place on a track that is not linear.
 * @param {Control} control
 * @param {number} place
 */
function stopNearPlace({ table }, place) {
  return table.nearest((stop) => Math.abs(Number(table.columns.handle[stop]) - place));
}

/**
 * Grab a track's one handle, or the one of its two that the press means.
 * @param {HTMLElement} track
 * @param {Control[]} controls
 * @param {import("./gestures.js").Pointer} press
 * @param {number} direction
 * @returns {import("./gestures.js").Drag | null}
 */
function grabHandle(track, controls, press, direction) {
  const inputs = /** @type {HTMLInputElement[]} */ (all(track, "input"));
  const [least, most] = [Number(inputs[0].min), Number(inputs[0].max)];
  const isBand = inputs.length === 2;
  const margin = isBand ? HALF_HANDLE_PX.band : HALF_HANDLE_PX.member;
  const perPixel = (most - least) / (press.width - 2 * margin);
  const ends = inputs.map((input) => margin + (Number(input.value) - least) / perPixel);
  const end = isBand ? endMeant(ends, press.x, direction) : 0;
  if (end === null) return null;
  inputs[end].focus({ preventScroll: true });
  const control = controls[Number(inputs[end].dataset.steps)];
  return ({ x }) => {
    const value = Math.min(Math.max(least + (x - margin) * perPixel, least), most);
    control.goToStop(control.table.nearestTo(value));
  };
}

/**
 * @param {KeyboardEvent} event
 * @param {Control} control
 * @param {boolean} isLog whether the stops lie evenly on a log scale
 * @returns {number | null | undefined} null at the end of the track; undefined for other keys
 */
function stopForKey({ key, shiftKey }, { table, position }, isLog) {
  const last = table.stops.length - 1;
  if (last < 0) return undefined;
  if (key in ARROWS) return table.stepFrom(position, ARROWS[key] * (shiftKey ? 10 : 1));
  if (key in LEAPS && isLog) return table.stepFrom(position, Math.round(LEAPS[key] * last));
  if (key in LEAPS) {
    // The handle stays on the track, so these are its ends even if there are stops beyond them.
    const [low, high] = [table.columns.handle[0], table.columns.handle[last]].map(Number);
    return table.nearestTo(Math.min(Math.max(position, low), high) + LEAPS[key] * (high - low));
  }
  return { Home: 0, End: last }[key];
}
