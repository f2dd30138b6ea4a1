import { followScene } from "./boxes.js";
import { fitField } from "./typed.js";

/** @typedef {Record<string, string>} Slots */

const SLOT = /\{(\w+)\}/g;

/**
 * Find the slots in some markup.
 * @param {HTMLElement} root
 * @returns {(slots: Slots) => void} fills them, touching only what has changed
 */
export function findSlots(root) {
  /** @type {((slots: Slots) => void)[]} */
  const fillers = all(root, ".prw-scene").map((scene) => followScene(root, scene));

  /**
   * @param {string} kind
   * @param {(element: HTMLElement, text: string) => void} write
   */
  const fillEach = (kind, write) => {
    for (const element of all(root, `[data-${kind}]`)) {
      const name = element.dataset[kind] ?? "";
      fillers.push(
        whenChanged(
          (slots) => slots[name],
          (text) => write(element, text),
        ),
      );
    }
  };
  fillEach("text", (element, text) => {
    // Replacing the text node would make the browser work out the notebook's styles again.
    if (element.firstChild) element.firstChild.nodeValue = text;
    else element.textContent = text;
  });
  // The only slots that hold markup; Python escapes the user's text in them.
  fillEach("html", (element, markup) => {
    // A table's titles are buttons that sort it, and the one that was pressed keeps the focus.
    const focused = all(element, "button").findIndex((button) => button.matches(":focus"));
    element.innerHTML = markup;
    all(element, "button")[focused]?.focus({ preventScroll: true });
  });
  // Some SVG paths share small shapes, each starting with "M". The slot lists how many each path
  // gets, and the last path gets the rest.
  fillEach("split", (group, text) => {
    const paths = [...group.children];
    const counts = text.split(" ").map(Number);
    const shapes = paths.flatMap((path) => path.getAttribute("d")?.match(/M[^M]*/g) ?? []);
    for (const [index, path] of paths.entries()) {
      path.setAttribute("d", shapes.splice(0, counts[index] ?? shapes.length).join(""));
    }
  });

  // Each maps attributes to patterns of slots, as in {"style": "width:{bar0}%"}.
  for (const element of all(root, "[data-bind]")) {
    /** @type {Slots} */
    const patterns = JSON.parse(element.dataset.bind ?? "{}");
    for (const [attribute, pattern] of Object.entries(patterns)) {
      /** @param {Slots} slots */
      const read = (slots) => pattern.replace(SLOT, (_, name) => slots[name]);
      const names = [...pattern.matchAll(SLOT)].map(([, name]) => name);
      /** @type {(slots: Slots) => void} */
      const fill =
        attribute === "value" && element.matches("input, select")
          ? (slots) => setValue(/** @type {HTMLInputElement} */ (element), read(slots))
          : whenChanged(read, (text) => element.setAttribute(attribute, text));
      // New slots can arrive a moment before the markup that they belong to.
      fillers.push((slots) => names.every((name) => name in slots) && fill(slots));
    }
  }
  return (slots) => {
    for (const fill of fillers) fill(slots);
  };
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {(slots: Slots) => string} read
 * @param {(text: string) => void} write
 * @returns {(slots: Slots) => void}
 */
function whenChanged(read, write) {
  /** @type {string | undefined} */
  let shown;
  return (slots) => {
    const text = read(slots);
    if (text !== shown && text !== undefined) write(text);
    shown = text;
  };
}

/**
 * Leave half-typed text alone, unless the value itself has changed.
 *
 * A field has `data-typing` while the user edits it, and `data-pending` from then until the kernel
 * answers. `data-shown` is the last value that was written here.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function setValue(input, text) {
  if ("pending" in input.dataset) return;
  if ("typing" in input.dataset && input.dataset.shown === text) return;
  delete input.dataset.typing;
  input.dataset.shown = text;
  if (input.value !== text) input.value = text;
  fitField(input);
}
