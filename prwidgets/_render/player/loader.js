import { unzip } from "./gzip.js";

/**
 * @typedef {typeof import("./widget.js")} Module
 * @typedef {ReturnType<Module["default"]>} Widget
 */

/**
 * Every widget must carry the player, so it travels gzipped, and a page unpacks it once.
 * @param {DataView<ArrayBuffer>} packed
 */
function load(packed) {
  const page = /** @type {{ prwidgetsPlayers?: Record<string, Promise<Module>> }} */ (globalThis);
  // Gzip ends with a checksum and a length, which tell one version from another.
  const version = String(packed.getBigUint64(packed.byteLength - 8));
  page.prwidgetsPlayers ??= {};
  page.prwidgetsPlayers[version] ??= unzip(packed).then(
    (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))),
  );
  return page.prwidgetsPlayers[version];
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
      started = load(context.model.get("_player")).then((module) => {
        const widget = module.default();
        return [widget, widget.initialize(context)];
      });
      return () => started.then(([, stop]) => stop());
    },

    /** @param {Parameters<Widget["render"]>[0]} context */
    render: async (context) => (await started)[0].render(context),
  };
}
