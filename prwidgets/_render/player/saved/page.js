import { PanelScreen } from "../screen.js";
import { all } from "../slots.js";
import { Table } from "../table.js";
import { showTab } from "../tabs.js";
import { Changes } from "./changes.js";
import { joinFamily } from "./families.js";
import { Ledger, shareCosts } from "./ledger.js";
import { unzipScript } from "./packed.js";
import { wirePaging } from "./paging.js";
import { SavedPlayer } from "./player.js";
import { wireCells, wireSteps } from "./steps.js";

/**
 * @typedef {object} SavedPart
 * @property {import("../player.js").Wiring} wiring
 * @property {import("../player.js").ExactFrame} frame
 * @property {Record<string, number>[]} tables for each slot, the index of its column
 * @property {{ name: string, data: unknown, ledgers: string[], variants: any[] }} [role]
 * @typedef {object} SavedPage
 * @property {SavedPart[]} parts
 * @property {string[][]} columns
 * @property {Record<string, import("./ledger.js").SavedLedger>} ledgers
 * @property {Record<string, string>[]} steps the markup of each step, by its value
 */

/** @param {import("./roles.js").Roles} roles */
export async function startPage(roles) {
  /** @type {SavedPage} */
  const saved = JSON.parse(await unzipScript("prw-frames"));
  const ledgers = new Map(
    Object.entries(saved.ledgers).map(([id, each]) => [id, new Ledger(each)]),
  );
  shareCosts([...ledgers.values()]);
  const changes = new Changes();
  for (const ledger of ledgers.values()) {
    changes.track(
      () => ledger.setting,
      (setting) => ledger.set(setting),
    );
  }
  /** @param {Record<string, number>} indices */
  const tableOf = (indices) => {
    const columns = Object.entries(indices).map(([slot, index]) => [slot, saved.columns[index]]);
    return new Table(Object.fromEntries(columns));
  };
  /** @param {HTMLElement} root */
  const play = (root) => {
    const { wiring, frame, tables, role } = saved.parts[Number(root.dataset.part)];
    const player = new SavedPlayer(wiring);
    player.takeFrame(frame);
    player.takeTables(tables.map(tableOf));
    if (wiring.hasDependentTables) player.moveOneAtATime();
    for (const [index, control] of player.controls.entries()) {
      changes.trackMoves(control.channel);
      joinFamily(wiring.controls[index].family ?? "", control);
    }
    changes.players.push(player);
    if (role) {
      const own = role.ledgers.flatMap((id) => ledgers.get(id) ?? []);
      roles[role.name]({ ...role, root, player, changes, ledgers: own });
    }
    const screen = new PanelScreen(root, player);
    player.replaceMarkup = (markup) => screen.replace(markup);
    const firstTab = root.querySelector("[role=tab]");
    if (firstTab) showTab(root, player, firstTab);
    // Fields and buttons are saved disabled, in case the reader's browser runs no scripts.
    for (const control of all(root, "[data-asleep]")) control.removeAttribute("disabled");
  };
  /** @param {ParentNode} scope */
  const mount = (scope) => {
    for (const root of all(scope, "[data-part]")) play(root);
    // A group can have been given costs before it was first opened.
    for (const ledger of ledgers.values()) if (ledger.setting !== ledger.saved) ledger.publish();
    for (const button of all(scope, "[data-action=reset]"))
      button.addEventListener("click", () => changes.putBack());
    for (const toolbar of all(scope, "[data-page-size]")) wirePaging(toolbar);
    for (const box of all(scope, "[data-cells]")) wireCells(box);
    for (const box of all(scope, "[data-packed-steps]")) {
      wireSteps(box, saved.steps[Number(box.dataset.packedSteps)], mount);
    }
  };
  mount(document);

  changes.putBackWhilePrinting();
}
