import { toNumber } from "./control.js";
import { Enlarger } from "./enlarging.js";

// With more boxes on show than these, their tags would hide a small picture, and any picture.
const MOST_TAGS = { some: 8, many: 36 };

/**
 * Show the boxes of an image that the thresholds call for, and count them. A box names the slot
 * of its class's threshold, the highest threshold that keeps it, and on which side it shows.
 * @param {HTMLElement} root
 * @param {HTMLElement} scene
 * @returns {(slots: import("./slots.js").Slots) => void}
 */
export function followScene(root, scene) {
  const boxes = /** @type {HTMLElement[]} */ ([...scene.querySelectorAll("[data-box]")]);
  const enlarger = new Enlarger(root, scene, boxes);
  return (slots) => {
    /** @type {Record<string, number>} */
    const counts = { tp: 0, fp: 0, fn: 0 };
    for (const box of boxes) {
      const { slot = "", upTo, when, box: kind = "" } = box.dataset;
      if (slot in slots) {
        const isHidden = toNumber(slots[slot]) <= Number(upTo) !== (when === "kept");
        if (box.hidden !== isHidden) box.hidden = isHidden;
      }
      if (!box.hidden && kind in counts) counts[kind] += 1;
    }
    enlarger.followBoxes();
    for (const [name, most] of Object.entries(MOST_TAGS)) {
      scene.toggleAttribute(`data-${name}`, counts.tp + counts.fp + counts.fn > most);
    }
    for (const [kind, count] of Object.entries(counts)) {
      const text = scene.querySelector(`[data-count=${kind}]`)?.firstChild;
      if (text && text.nodeValue !== String(count)) text.nodeValue = String(count);
    }
  };
}
