import { fitIntoRow } from "./row.js";

/**
 * @typedef {{ ref: string, classes: string[], isHidden: boolean }} Child
 * @typedef {{ render(context: { el: HTMLElement, signal: AbortSignal }): Promise<void> }} Widget
 * @typedef {object} Context what a host that lets one anywidget show another passes
 * @property {{ get(name: string): Child[], on(event: string, callback: () => void): void }} model
 * @property {HTMLElement} el
 * @property {{ getWidget(ref: string): Promise<Widget> }} host
 */

export default {
  /** @param {Context} context */
  render({ model, el, host }) {
    fitIntoRow(el);
    /** @type {Map<string, { box: HTMLElement, showing: AbortController }>} */
    const shown = new Map();
    /** @param {Child[]} children */
    const show = (children) => {
      for (const [ref, { box, showing }] of shown) {
        if (children.some((child) => child.ref === ref)) continue;
        showing.abort();
        box.remove();
        shown.delete(ref);
      }
      for (const { ref, classes, isHidden } of children) {
        const box = shown.get(ref)?.box ?? el.appendChild(document.createElement("div"));
        box.className = classes.join(" ");
        box.style.display = isHidden ? "none" : "";
        if (shown.has(ref)) continue;
        const showing = new AbortController();
        shown.set(ref, { box, showing });
        host.getWidget(ref).then((widget) => widget.render({ el: box, signal: showing.signal }));
      }
    };
    model.on("change:_children", () => show(model.get("_children")));
    show(model.get("_children"));
    return () => show([]);
  },
};
