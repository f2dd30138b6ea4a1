import { sharedInPage } from "./channel.js";
import { watchConnection } from "./connection.js";
import { unzip } from "./gzip.js";
import { shareKeysWithHost } from "./keys.js";
import { driveMarks } from "./marks.js";
import { Player } from "./player.js";
import { PanelScreen } from "./screen.js";
import { Table } from "./table.js";
import { wireUpload } from "./upload.js";

/**
 * @typedef {object} WidgetModel the part of anywidget's model that is used here
 * @property {(name: string) => any} get
 * @property {(event: string, callback: (content: any) => void) => void} on
 * @property {(event: string, callback: (content: any) => void) => void} off
 * @property {(content: object) => void} send
 * @property {import("./marks.js").WidgetManager} [widget_manager]
 */

/** anywidget calls this once for each widget. */
export default function widget() {
  /** @type {Player} */
  let player;
  /** @type {Set<PanelScreen>} */
  const showings = new Set();
  // Whether the panel was on show, and no longer is anywhere in this page.
  let isAsleep = false;

  /** @param {WidgetModel} model */
  const restOrWake = (model) => {
    player.rest(isAsleep || model.get("_is_hidden"));
  };
  /**
   * Running a cell again leaves its old views behind. They rest until they are shown again.
   * @param {WidgetModel} model
   */
  const restIfUnseen = (model) => {
    const isUnseen = showings.size === 0;
    if (isUnseen === isAsleep) return;
    isAsleep = isUnseen;
    player.send({ action: "sleep", value: isAsleep });
    restOrWake(model);
  };
  return {
    /** @param {{ model: WidgetModel }} context */
    initialize({ model }) {
      player = new Player(model.get("_wiring"), (message) => {
        try {
          model.send(message);
        } catch (error) {
          // Hosts throw once the kernel has been restarted or shut down.
          console.warn(error);
          player.isCutOff = true;
          player.redraw();
        }
      });
      // Another page may have put this view to sleep.
      isAsleep = model.get("_is_asleep");
      model.on("change:_is_asleep", () => {
        if (model.get("_is_asleep") && showings.size) {
          player.send({ action: "sleep", value: false });
        }
      });
      follow(model, "_is_hidden", () => restOrWake(model));
      const takeFrame = () => {
        // A frame is of the wiring that came with it, whichever the host announces first.
        if (model.get("_wiring") !== player.wiring) player.rewire(model.get("_wiring"));
        player.takeFrame(model.get("_frame"));
      };
      follow(model, "_frame", takeFrame);
      model.on("change:_wiring", takeFrame);
      follow(model, "_tables", async () => {
        const packed = model.get("_tables");
        const tables = await Table.unpack(packed);
        // Newer tables may have arrived while these were being unpacked.
        if (packed === model.get("_tables")) player.takeTables(tables);
      });
      follow(model, "_fault", () => {
        player.updateFault = model.get("_fault");
        player.redraw();
      });
      follow(model, "_replaced", () => {
        player.replaced = model.get("_replaced");
        player.redraw();
      });
      model.on("msg:custom", (answer) => {
        if (answer.download) return download(answer.download, answer.text);
        player.actionFault = answer.error ?? "";
        if ("id" in answer) player.acknowledge(answer);
        player.redraw();
      });
      if (model.get("_marks")) takeOverMarks(model, player);
      const manager = model.widget_manager;
      const watching = manager
        ?.get_model(model.get("_id"))
        .then((hostModel) => watchConnection(hostModel, manager.kernel, player));
      return () => {
        player.leave();
        watching?.then((stop) => stop());
      };
    },

    /** @param {{ model: WidgetModel, el: HTMLElement }} context */
    async render({ model, el }) {
      shareKeysWithHost();
      const style = el.appendChild(document.createElement("style"));
      style.textContent = await unzip(model.get("_styles"));
      const root = el.appendChild(document.createElement("div"));
      root.innerHTML = model.get("_markup");
      const screen = new PanelScreen(root, player);
      wireUpload(root, player);
      showings.add(screen);
      restIfUnseen(model);
      el.addEventListener("prw-shown", () => player.wakeEarly());
      const takeMarkup = () => {
        player.exact = model.get("_frame").slots;
        screen.replace(model.get("_markup"));
      };
      model.on("change:_markup", takeMarkup);
      // bqplot's loose tick labels mean nothing read aloud; the panel has the text alternative.
      const timer = setTimeout(() => {
        el.closest(".prw-chart")?.querySelector(".bqplot")?.setAttribute("aria-hidden", "true");
      }, 1000);
      return () => {
        clearTimeout(timer);
        model.off("change:_markup", takeMarkup);
        screen.remove();
        showings.delete(screen);
        restIfUnseen(model);
      };
    },
  };
}

/**
 * Call a function now, and whenever a trait changes.
 * @param {WidgetModel} model
 * @param {string} trait
 * @param {() => void} take
 */
function follow(model, trait, take) {
  model.on(`change:${trait}`, take);
  take();
}

/**
 * Take over a figure's moving marks if the host allows it, and tell the kernel whether it does.
 * @param {WidgetModel} model
 * @param {Player} player
 */
function takeOverMarks(model, player) {
  /** @type {(() => void) | null} */
  let letGo = null;
  /** @param {import("./marks.js").MarkPlan} plan */
  const take = async (plan) => {
    letGo?.();
    letGo = null;
    try {
      const manager = model.widget_manager;
      if (manager) letGo = await driveMarks(manager, plan, player);
      else sharedInPage.prwidgetsKernelMovesMarks = true;
    } catch (error) {
      // The marks of a plan that has since been replaced are closed, so they cannot be found.
      if (plan === model.get("_marks")) reportError(error);
    }
    player.send({ action: "drive", value: letGo !== null });
  };
  // Plans are taken one after another, so that each lets go of the marks before it.
  let queue = Promise.resolve();
  follow(model, "_marks", () => {
    const plan = model.get("_marks");
    queue = queue.then(() => take(plan));
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  const link = Object.assign(document.createElement("a"), { href, download: name });
  // VS Code saves the file only if the link is in the page.
  document.body.appendChild(link).click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
