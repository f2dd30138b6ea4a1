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
for (const root of all(document, "[data-part]")) {
  const { wiring, frame, tables } = parts[Number(root.dataset.part)];
  const player = new Player(wiring, () => {}, SavedControl);
  player.takeFrame(frame);
  player.takeTables(tables.map((columns) => new Table(columns)));
  if (wiring.hasDependentTables) player.moveOneAtATime();
  new PanelScreen(root, player);
}
// Fields and buttons are saved disabled, in case the reader's browser runs no scripts.
for (const control of all(document, "[data-asleep]")) control.removeAttribute("disabled");
