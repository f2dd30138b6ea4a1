import { all } from "../slots.js";

/**
 * Play a lesson's slider of the base rate. Python has drawn the other views of its cell at each
 * stop, and those pictures stand in for the views once the slider has moved.
 * @param {import("./roles.js").Cast<{ stills: string[] }>} cast
 */
export function playBaseRate({ root, player, data }) {
  const [{ channel }] = player.controls;
  const cell = /** @type {HTMLElement} */ (root.closest("[data-base-rate-cell]"));
  const followers = all(cell, ".output").filter((output) => !output.contains(root));
  const still = cell.appendChild(document.createElement("div"));

  player.act = () => channel.settle();
  player.screens.add(() => {
    const stop = channel.move?.stop ?? null;
    for (const output of followers) output.hidden = stop !== null;
    still.innerHTML = stop === null ? "" : data.stills[stop];
  });
}
