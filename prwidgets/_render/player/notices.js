import { all } from "./slots.js";
import { contentOf } from "./tabs.js";

const CUT_OFF =
  "Out of date: the kernel that made this has stopped or restarted. Run the cells again.";

/**
 * Say in a panel whatever keeps it from being live.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
export function showNotices(root, player) {
  const { isCutOff, isWaiting, actionFault } = player;
  const fault = player.pageFault || player.updateFault;
  // All three dim the panel, whose numbers are then not those of the model as it stands.
  root.toggleAttribute("data-waiting", isWaiting && !isCutOff);
  root.toggleAttribute("data-failed", fault !== "");
  root.toggleAttribute("data-cut-off", isCutOff);

  const isAsking = !isCutOff && (isWaiting || player.unansweredPress !== "");
  show(root, "prw-wait", isAsking ? "Waiting for Python…" : "");
  show(root, "prw-fault", fault || actionFault, "alert");
  show(root, "prw-stale", isCutOff ? CUT_OFF : player.replaced, isCutOff ? "alert" : "status");
  switchOffWhatCannotWork(root, player);
}

/**
 * With no kernel, sliders still play their tables and open tabs still show. The rest stays put.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
function switchOffWhatCannotWork(root, { isCutOff, canMove }) {
  const isAnyOff = isCutOff || !canMove;
  if (!isAnyOff && !root.hasAttribute("data-switched-off")) return;
  root.toggleAttribute("data-switched-off", isAnyOff);
  for (const control of all(root, "button, input, select")) {
    const needsNoKernel =
      control.matches("[data-steps], [data-go]") ||
      (control.role === "tab" && contentOf(root, control));
    control.toggleAttribute("disabled", !canMove || (isCutOff && !needsNoKernel));
  }
}

/**
 * Put a notice at the head of a panel, or take it away if the text is empty.
 * @param {HTMLElement} root
 * @param {string} className
 * @param {string} text
 * @param {string} [role]
 */
function show(root, className, text, role) {
  const panel = root.firstElementChild;
  const notice = panel?.querySelector(`:scope > [data-notice].${className}`);
  if ((notice?.textContent ?? "") === text) return;
  notice?.remove();
  if (!text) return;
  const added = Object.assign(document.createElement("b"), { className, role, textContent: text });
  added.dataset.notice = "";
  panel?.prepend(added);
}
