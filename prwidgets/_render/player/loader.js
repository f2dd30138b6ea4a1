import { unzip } from "./gzip.js";

/** Every widget must carry its own copy of the player, so it travels gzipped. */
export default function loader() {
  /** @type {ReturnType<typeof import("./widget.js").default>} */
  let widget;
  return {
    /** @param {Parameters<typeof widget.initialize>[0]} context */
    async initialize(context) {
      const source = await unzip(context.model.get("_player"));
      const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      widget = (await import(address)).default();
      URL.revokeObjectURL(address);
      return widget.initialize(context);
    },

    /** @param {Parameters<typeof widget.render>[0]} context */
    render: (context) => widget.render(context),
  };
}
