import { SavedControl } from "./control.js";
import { unzip } from "./gzip.js";
import { Player } from "./player.js";
import { PanelScreen } from "./screen.js";
import { all } from "./slots.js";
import { Table } from "./table.js";

/**
 * @typedef {object} SavedPart
 * @property {import("./player.js").Wiring} wiring
 * @property {import("./player.js").ExactFrame} frame
 * @property {Table["columns"][]} tables
 */

const encoded = document.getElementById("prw-frames")?.textContent ?? "";
/** @type {SavedPart[]} */
const parts = JSON.parse(await unzip(Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))));
/** @type {Set<import("./channel.js").ControlChannel>} */
const channels = new Set();
for (const root of all(document, "[data-part]")) {
  const { wiring, frame, tables } = parts[Number(root.dataset.part)];
  const player = new Player(wiring, () => {}, SavedControl);
  player.takeFrame(frame);
  player.takeTables(tables.map((columns) => new Table(columns)));
  if (wiring.hasDependentTables) player.moveOneAtATime();
  new PanelScreen(root, player);
  for (const control of player.controls) channels.add(control.channel);
}
// On paper nothing says that a slider was moved, so the pictures go back to what the record says.
const putSlidersBack = () => {
  for (const channel of channels) channel.settle();
};
window.addEventListener("beforeprint", putSlidersBack);
matchMedia("print").addEventListener("change", putSlidersBack);
// Fields and buttons are saved disabled, in case the reader's browser runs no scripts.
for (const control of all(document, "[data-asleep]")) control.removeAttribute("disabled");
