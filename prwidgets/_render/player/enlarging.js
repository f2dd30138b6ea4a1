/** Enlarge an image, list its boxes beside it, and mark one of them. */

// The list has the mistakes first.
const KINDS = ["fp", "fn", "tp", "found", "crowd"];

/**
 * What the user has enlarged and marked in one showing of a panel. It outlasts new markup.
 * @typedef {object} Memory
 * @property {Map<string, string>} marks for each enlarged image, the id of its marked box, or ""
 * @property {string} request the latest one from the kernel that has been carried out
 */

/** @type {WeakMap<HTMLElement, Memory>} */
const memories = new WeakMap();

export class Enlarger {
  /** @type {HTMLElement[]} */
  listed = [];

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} scene
   * @param {HTMLElement[]} boxes
   */
  constructor(root, scene, boxes) {
    const find = (/** @type {string} */ selector) =>
      /** @type {HTMLElement} */ (scene.querySelector(selector));
    this.scene = scene;
    this.boxes = boxes;
    this.frame = find(".prw-frame");
    this.list = find(".prw-box-list");
    this.button = find("[data-enlarge]");
    const { image = "", request = "", requestedBox = "" } = scene.dataset;
    this.image = image;

    const memory = memories.get(root) ?? { marks: new Map(), request };
    if (!memories.has(root) || memory.request !== request) {
      memory.marks = new Map(request ? [[image, requestedBox]] : []);
      memory.request = request;
    }
    memories.set(root, memory);
    this.memory = memory;

    this.button.addEventListener("click", () => this.mark(this.isEnlarged ? null : ""));
    this.frame.addEventListener("click", (event) => this.markAt(event));
    // Safari gives a button no focus when it is pressed.
    for (const kind of ["focusin", "click"]) {
      this.list.addEventListener(kind, ({ target }) => {
        const item = /** @type {Element} */ (target).closest("button");
        if (item) this.mark(item.value);
      });
    }
    this.show();
  }

  get isEnlarged() {
    return this.memory.marks.has(this.image);
  }

  /** @param {string | null} id that of a box, "" for none, or null to make the image small again */
  mark(id) {
    if (id === null) this.memory.marks.delete(this.image);
    else this.memory.marks.set(this.image, id);
    this.show();
  }

  /**
   * Mark the smallest box under the pointer. Each further press there marks the next one down.
   * @param {MouseEvent} event
   */
  markAt({ clientX: x, clientY: y }) {
    const ids = [...this.boxes].reverse().flatMap((box) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      return left <= x && x <= right && top <= y && y <= bottom ? [box.dataset.id ?? ""] : [];
    });
    const marked = this.memory.marks.get(this.image) ?? "";
    this.mark(ids[ids.indexOf(marked) + 1] ?? "");
  }

  show() {
    const { isEnlarged } = this;
    this.scene.toggleAttribute("data-enlarged", isEnlarged);
    this.button.ariaExpanded = String(isEnlarged);
    this.button.textContent = isEnlarged ? "Make it small again" : "Enlarge, and list the boxes";
    // The enlarged picture may scroll, which the keyboard must be able to do too.
    if (isEnlarged) this.frame.tabIndex = 0;
    else this.frame.removeAttribute("tabindex");
    this.followBoxes();
    this.showMark();
    scrollWithin(this.frame, this.frame.querySelector("[data-marked]:not([hidden])"));
    scrollWithin(this.list, this.list.querySelector("[aria-current=true]"));
  }

  /** List the boxes that are on show, if those have changed. */
  followBoxes() {
    const shown = this.isEnlarged ? this.boxes.filter((box) => !box.hidden).sort(inOrder) : [];
    const { listed } = this;
    if (shown.length === listed.length && shown.every((box, at) => box === listed[at])) return;
    this.listed = shown;
    this.list.replaceChildren(...shown.map(itemFor));
    this.showMark();
  }

  showMark() {
    const id = this.memory.marks.get(this.image);
    for (const box of this.boxes) box.toggleAttribute("data-marked", box.dataset.id === id);
    const items = [...this.list.querySelectorAll("button")];
    // The list is one stop for the Tab key.
    const stop = items.find((item) => item.value === id) ?? items[0];
    for (const item of items) {
      item.setAttribute("aria-current", String(item.value === id));
      item.tabIndex = item === stop ? 0 : -1;
    }
  }
}

/**
 * Order boxes by their kind, and then from the highest score down.
 * @param {HTMLElement} first
 * @param {HTMLElement} second
 */
function inOrder({ dataset: first }, { dataset: second }) {
  const byKind = KINDS.indexOf(first.box ?? "") - KINDS.indexOf(second.box ?? "");
  const scoreOf = (/** @type {DOMStringMap} */ box) => Number(box.upTo ?? -Number.MAX_VALUE);
  return byKind || scoreOf(second) - scoreOf(first);
}

/** @param {HTMLElement} box */
function itemFor(box) {
  const item = Object.assign(document.createElement("button"), { type: "button" });
  const key = document.createElement("i");
  key.dataset.key = box.dataset.box;
  item.value = box.dataset.id ?? "";
  item.append(key, box.title);
  return item;
}

/**
 * Bring something to the middle of what scrolls it, if it is out of sight. The page stays still.
 * @param {HTMLElement} scroller
 * @param {Element | null} element
 */
function scrollWithin(scroller, element) {
  if (!element) return;
  const [outer, inner] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    scroller.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    scroller.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}
