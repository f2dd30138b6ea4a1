import { unzip } from "./gzip.js";

/**
 * @typedef {typeof import("./widget.js")} Module
 * @typedef {ReturnType<Module["default"]>} Widget
 * @typedef {{ start(packed: DataView<ArrayBuffer>): void, module: Promise<Module> }} Load
 */

/**
 * The first widget of each dashboard carries the player, gzipped. A page unpacks it once, and the
 * other widgets wait for that.
 * @param {string} version
 * @param {DataView<ArrayBuffer>} packed empty if another widget carries it
 */
function load(version, packed) {
  const page = /** @type {{ prwidgetsLoads?: Record<string, Load> }} */ (globalThis);
  page.prwidgetsLoads ??= {};
  page.prwidgetsLoads[version] ??= newLoad();
  const shared = page.prwidgetsLoads[version];
  if (packed?.byteLength) shared.start(packed);
  return shared.module;
}

/** @returns {Load} */
function newLoad() {
  /** @type {Load["start"]} */
  let start = () => {};
  const arrival = new Promise((resolve) => {
    start = resolve;
  });
  const module = arrival
    .then(unzip)
    .then((source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
  return { start, module };
}

export default function loader() {
  /** @type {Promise<[Widget, () => void]>} */
  let started;
  return {
    /**
     * This must not wait: anywidget stops a widget's updates if it takes 2 s to start.
     * @param {Parameters<Widget["initialize"]>[0]} context
     */
    initialize(context) {
      started = load(context.model.get("_player_version"), context.model.get("_player")).then(
        (module) => {
          const widget = module.default();
          return [widget, widget.initialize(context)];
        },
      );
      return () => started.then(([, stop]) => stop());
    },

    /** @param {Parameters<Widget["render"]>[0]} context */
    async render(context) {
      try {
        return await (await started)[0].render(context);
      } catch (error) {
        context.el.textContent = `This view could not start in this browser. (${error})`;
        throw error;
      }
    },
  };
}
