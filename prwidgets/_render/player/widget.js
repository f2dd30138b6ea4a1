import { sharedInPage } from "./channel.js";
import { watchConnection } from "./connection.js";
import { unzip } from "./gzip.js";
import { shareKeysWithHost } from "./keys.js";
import { KernelLink } from "./link.js";
import { driveMarks } from "./marks.js";
import { fitIntoRow } from "./row.js";
import { PanelScreen } from "./screen.js";
import { addStyles } from "./styles.js";
import { wireUpload } from "./upload.js";

/** @typedef {import("./link.js").WidgetModel} WidgetModel */

/** anywidget calls this once for each widget. */
export default function widget() {
  /** @type {KernelLink} */
  let link;
  return {
    /** @param {{ model: WidgetModel }} context */
    initialize({ model }) {
      link = new KernelLink(model);
      model.on("msg:custom", (answer) => answer.download && download(answer));
      if (model.get("_marks")) takeOverMarks(model, link);
      const watching = watchConnection(model, link);
      return () => {
        link.close();
        watching.then((stop) => stop());
      };
    },

    /** @param {{ model: WidgetModel, el: HTMLElement }} context */
    async render({ model, el }) {
      shareKeysWithHost();
      fitIntoRow(el);
      const styles = await unzip(model.get("_styles"));
      // No control is on show before the tables that it plays are ready.
      await link.queue;
      const stopAddingStyles = addStyles(el, styles);
      const root = el.appendChild(document.createElement("div"));
      root.innerHTML = link.taken._markup ?? model.get("_markup");
      const screen = new PanelScreen(root, link.player);
      wireUpload(root, link.player);
      link.show(screen);
      el.addEventListener("prw-shown", () => link.player.wakeEarly());
      const stopHidingTicks = model.get("_marks") ? hideTicksFromScreenReaders(el) : null;
      const stopFitting = model.get("_marks") ? keepFigureFitted(model, el) : null;
      return () => {
        stopFitting?.();
        stopAddingStyles();
        stopHidingTicks?.();
        screen.remove();
        link.hide(screen);
      };
    },
  };
}

/**
 * bqplot's loose tick labels mean nothing read aloud; the panel has the text alternative. The
 * panel and the figure are put into their box in either order, so both arrivals are watched for.
 * @param {HTMLElement} panel
 * @returns {() => void} stops watching
 */
function hideTicksFromScreenReaders(panel) {
  const hide = () => {
    const chart = panel.closest(".prw-chart");
    chart?.querySelector(".bqplot")?.setAttribute("aria-hidden", "true");
    if (chart) figureWatch.observe(chart, { childList: true });
  };
  const [figureWatch, panelWatch] = [new MutationObserver(hide), new ResizeObserver(hide)];
  panelWatch.observe(panel);
  return () => {
    figureWatch.disconnect();
    panelWatch.disconnect();
  };
}

/**
 * bqplot waits 300 ms before it follows a change of size, such as the arrival of our styles. Until
 * then its figure would not match the panel that lies over it.
 * @param {WidgetModel} model
 * @param {HTMLElement} panel
 * @returns {() => void} stops watching
 */
function keepFigureFitted(model, panel) {
  const watch = new ResizeObserver(async () => {
    // Where the figure is out of reach, or has been closed, bqplot is left to itself.
    const figure = await model.widget_manager
      ?.get_model(model.get("_marks")?.figure)
      .catch(() => {});
    for (const view of Object.values(figure?.views ?? {})) (await view).relayout();
  });
  watch.observe(panel);
  return () => watch.disconnect();
}

/**
 * Take over a figure's moving marks if the host allows it, and tell the kernel whether it does.
 * @param {WidgetModel} model
 * @param {KernelLink} link
 */
function takeOverMarks(model, link) {
  /** @type {(() => void) | null} */
  let letGo = null;
  /** @param {import("./marks.js").MarkPlan | null} plan */
  const take = async (plan) => {
    // The marks are placed by the frame that came with their plan.
    await link.queue;
    letGo?.();
    letGo = null;
    try {
      const manager = model.widget_manager;
      if (plan && manager) letGo = await driveMarks(manager, plan, link.player);
      else if (plan) sharedInPage.prwidgetsKernelMovesMarks = true;
    } catch (error) {
      // The marks of a plan that has since been replaced are closed, so they cannot be found.
      if (plan === model.get("_marks")) reportError(error);
    }
    link.send({ action: "drive", value: letGo !== null });
  };
  // Plans are taken one after another, so that each lets go of the marks before it.
  let queue = Promise.resolve();
  const takeInTurn = () => {
    const plan = model.get("_marks");
    queue = queue.then(() => take(plan));
  };
  model.on("change:_marks", takeInTurn);
  takeInTurn();
}

/** @param {{ download: string, text: string, type?: string }} file with its name as `download` */
function download({ download: name, text, type = "text/html" }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  const anchor = Object.assign(document.createElement("a"), { href, download: name });
  // VS Code saves the file only if the link is in the page.
  document.body.appendChild(anchor).click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
