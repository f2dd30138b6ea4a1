import { all } from "../slots.js";

/**
 * Show the group, class or query that is picked in a menu, or whose name is pressed.
 * @param {HTMLElement} box
 * @param {Record<string, string>} markups
 * @param {(scope: ParentNode) => void} mount
 */
export function wireSteps(box, markups, mount) {
  const menu = /** @type {HTMLSelectElement} */ (box.querySelector("select"));
  const tabContent = /** @type {HTMLElement | null} */ (box.closest(".prw-tab"));
  const explorer = /** @type {HTMLElement} */ (box.closest(".prw-explorer"));
  const steps = () => all(box, ":scope > [data-step]");

  const show = () => {
    const isNew = !steps().some((step) => step.dataset.step === menu.value);
    if (isNew && menu.value in markups) {
      const step = box.appendChild(document.createElement("div"));
      step.dataset.step = menu.value;
      // Python has escaped the user's text in this.
      step.innerHTML = markups[menu.value];
      mount(step);
    }
    const isPicked = menu.selectedIndex >= 0;
    for (const step of steps()) {
      step.dataset.shown = String(isPicked && step.dataset.step === menu.value);
    }
  };
  menu.disabled = false;
  menu.addEventListener("change", show);
  tabContent?.addEventListener("prw-shown", show);

  for (const button of all(explorer, "[data-action=open]")) {
    button.addEventListener("click", () => {
      // One that the file lacks leaves the menu blank, beside the note that says so.
      menu.value = /** @type {HTMLButtonElement} */ (button).value;
      if (tabContent) tabOf(tabContent).click();
      show();
      box.scrollIntoView({ block: "start" });
      menu.focus({ preventScroll: true });
    });
  }
}

/** @param {HTMLElement} content */
function tabOf(content) {
  const stack = /** @type {HTMLElement} */ (content.parentElement);
  return all(stack, "[role=tab]")[all(stack, ":scope > .prw-tab").indexOf(content)];
}
