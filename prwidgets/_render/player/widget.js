import { Frames } from "./frames.js";
import { driveMarks } from "./marks.js";
import { Player } from "./player.js";
import { PanelScreen } from "./screen.js";

/**
 * @typedef {object} WidgetModel the part of anywidget's model that is used here
 * @property {(name: string) => any} get
 * @property {(event: string, callback: (content: any) => void) => void} on
 * @property {(event: string, callback: (content: any) => void) => void} off
 * @property {(content: object) => void} send
 * @property {import("./marks.js").WidgetManager} [widget_manager]
 */

const KERNEL_IS_GONE =
  "Python no longer hears this view, as its kernel has stopped. Run the cells again.";

/** anywidget calls this once for each widget. */
export default function widget() {
  /** @type {Player} */
  let player;
  /** @type {Set<PanelScreen>} */
  const showings = new Set();
  // Running a cell again leaves its old views behind. They rest until they are shown again.
  const sleepIfUnseen = () => {
    const wasAsleep = player.isAsleep;
    player.isAsleep = showings.size === 0;
    if (player.isAsleep !== wasAsleep) player.send({ action: "sleep", value: player.isAsleep });
    if (wasAsleep) player.redraw();
  };
  return {
    /** @param {{ model: WidgetModel }} context */
    initialize({ model }) {
      player = new Player(model.get("_channels"), (message) => {
        try {
          model.send(message);
        } catch {
          // Hosts throw once the kernel has been restarted or shut down.
          for (const screen of showings) screen.showFault(KERNEL_IS_GONE);
        }
      });
      const takeFrame = () => {
        const { revisions, slots } = model.get("_frame");
        player.exact = slots;
        player.sources.forEach((source, place) => void source.channel.hear(revisions[place]));
        player.redraw();
      };
      const takeFrames = async () => {
        const packed = model.get("_frames");
        const tables = await Frames.unpack(packed);
        if (packed === model.get("_frames")) player.load(tables);
      };
      model.on("change:_frame", takeFrame);
      model.on("change:_frames", takeFrames);
      model.on("msg:custom", (answer) => {
        if (answer.download) return download(answer.download, answer.text);
        for (const screen of showings) screen.showFault(answer.error ?? "");
        if ("id" in answer) player.sources[answer.source].acknowledge(answer);
      });
      takeFrame();
      takeFrames();
      // Another page may have put this view to sleep.
      if (model.get("_is_asleep")) player.isAsleep = true;
      model.on("change:_is_asleep", () => {
        if (model.get("_is_asleep") && showings.size)
          player.send({ action: "sleep", value: false });
      });
      takeOverMarks(model, player);
      return () => player.leave();
    },

    /** @param {{ model: WidgetModel, el: HTMLElement }} context */
    render({ model, el }) {
      const root = el.appendChild(document.createElement("div"));
      root.innerHTML = model.get("_markup");
      const screen = new PanelScreen(root, player);
      showings.add(screen);
      sleepIfUnseen();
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
        sleepIfUnseen();
      };
    },
  };
}

/**
 * Take over a figure's moving marks if the host allows it, and tell the kernel whether it does.
 * @param {WidgetModel} model
 * @param {Player} player
 */
function takeOverMarks(model, player) {
  if (!model.get("_marks").dots) return;
  let latest = Promise.resolve(/** @type {(() => void) | null} */ (null));
  const takePlan = () => {
    const [manager, plan] = [model.widget_manager, model.get("_marks")];
    latest = latest.then(async (letGo) => {
      letGo?.();
      const driving = manager ? await driveMarks(manager, plan, player).catch(() => null) : null;
      player.send({ action: "drive", value: driving !== null });
      return driving;
    });
  };
  model.on("change:_marks", takePlan);
  takePlan();
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
