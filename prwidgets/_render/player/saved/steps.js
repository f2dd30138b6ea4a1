import { all } from "../slots.js";

/**
 * Show the group, class or query that is picked in a menu, or whose name is pressed.
 * @param {HTMLElement} box
 * @param {Record<string, string>} markups
 * @param {(scope: ParentNode) => void} mount
 */
export function wireSteps(box, markups, mount) {
  const explorer = /** @type {HTMLElement} */ (box.closest(".prw-explorer"));
  const show = wireMenu(box, all(explorer, "[data-action=open]"), (value) => {
    if (!(value in markups)) return;
    const step = box.appendChild(document.createElement("div"));
    step.dataset.step = value;
    // Python has escaped the user's text in this.
    step.innerHTML = markups[value];
    mount(step);
  });
  box.closest(".prw-tab")?.addEventListener("prw-shown", show);
}

/**
 * Show the rows of the cell that is picked in a menu, or pressed in a matrix of many classes.
 * @param {HTMLElement} box
 */
export function wireCells(box) {
  // The value of a cell of many classes is two numbers, and that of an outcome is its name.
  const isOfCells = /^\d/.test(box.querySelector("option")?.value ?? "");
  wireMenu(box, isOfCells ? all(document, ".prw-grid [data-action=select]") : [], () => {})();
}

/**
 * @param {HTMLElement} box which holds a menu, and the steps that are in the page
 * @param {HTMLElement[]} buttons each of which picks the step with its value
 * @param {(value: string) => void} add a step that is not yet in the page
 * @returns {() => void} shows the step that is picked
 */
function wireMenu(box, buttons, add) {
  const menu = /** @type {HTMLSelectElement} */ (box.querySelector("select"));
  const tabContent = /** @type {HTMLElement | null} */ (box.closest(".prw-tab"));
  const steps = () => all(box, ":scope > [data-step]");
  const show = () => {
    // A step that the file lacks leaves the menu blank, beside the note that says so.
    const picked = menu.selectedIndex < 0 ? null : menu.value;
    if (picked !== null && !steps().some((step) => step.dataset.step === picked)) add(picked);
    for (const step of steps()) step.dataset.shown = String(step.dataset.step === picked);
  };
  menu.disabled = false;
  menu.addEventListener("change", show);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      menu.value = /** @type {HTMLButtonElement} */ (button).value;
      show();
      if (!box.closest(".prw-explorer")) return;
      if (tabContent) tabOf(tabContent).click();
      box.scrollIntoView({ block: "start" });
      menu.focus({ preventScroll: true });
    });
  }
  return show;
}

/** @param {HTMLElement} content */
function tabOf(content) {
  const stack = /** @type {HTMLElement} */ (content.parentElement);
  return all(stack, "[role=tab]")[all(stack, ":scope > .prw-tab").indexOf(content)];
}
