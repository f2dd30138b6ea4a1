/** @typedef {import("./player.js").Player} Player */

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
/** @type {Record<string, number>} */
const LEAPS = { PageUp: 0.1, PageDown: -0.1 };

/**
 * Let the track, the number field, the reset button and the keys move the position.
 * @param {HTMLElement} root
 * @param {Player} player
 */
export function wireSlider(root, player) {
  /** @param {string} text */
  const complain = (text) => {
    const problem = root.querySelector("[data-problem]");
    if (problem) problem.textContent = text;
  };

  /** @param {HTMLInputElement} field */
  const commit = (field) => {
    if (!("typing" in field.dataset)) return;
    delete field.dataset.typing;
    const isValid = field.value !== "" && field.validity.valid;
    if (isValid) return complain(player.goToTyped(field.value));
    complain(`Type a number, such as ${player.frames.columns.position?.[1]}.`);
    player.redraw();
  };

  /** @param {Event} event */
  const control = (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    return "steps" in target.dataset ? target : null;
  };

  root.addEventListener("input", (event) => {
    const input = control(event);
    if (!input) return;
    complain("");
    if (input.type === "number") input.dataset.typing = "";
    else if (player.frames.stops.length) player.goToStop(player.frames.nearestTo(+input.value));
  });
  for (const kind of ["change", "focusout"]) {
    root.addEventListener(kind, (event) => {
      const input = control(event);
      if (input) commit(input);
    });
  }
  root.addEventListener("click", (event) => {
    const start = /** @type {HTMLElement} */ (event.target).dataset.go;
    if (start) complain(player.goToTyped(start));
  });
  root.addEventListener("keydown", (event) => {
    const input = control(event);
    if (!input || event.ctrlKey || event.metaKey || event.altKey) return;
    const isField = input.type === "number";
    // JupyterLab swallows the change event that Enter would fire.
    if (isField && event.key === "Enter") {
      commit(input);
    } else if (isField && event.key === "Escape" && "typing" in input.dataset) {
      delete input.dataset.typing;
      player.redraw();
    } else if (isField && !/Up|Down/.test(event.key)) {
      return;
    } else {
      commit(input);
      const stop = stopForKey(event, player);
      if (stop === undefined) return;
      if (stop !== null) player.goToStop(stop);
    }
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @returns {number | null | undefined} null at the end of the track; undefined for other keys
 */
function stopForKey({ key, shiftKey }, { frames, position }) {
  const last = frames.stops.length - 1;
  if (last < 0) return undefined;
  if (key in ARROWS) return frames.stepFrom(position, ARROWS[key] * (shiftKey ? 10 : 1));
  if (key in LEAPS) {
    const [low, high] = [frames.stops[0], frames.stops[last]];
    return frames.nearestTo(Math.min(Math.max(position, low), high) + LEAPS[key] * (high - low));
  }
  return { Home: 0, End: last }[key];
}
