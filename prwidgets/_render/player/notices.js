const CUT_OFF =
  "Out of date: the kernel that made this has stopped or restarted. Run the cells again.";

/**
 * Say in a panel whatever keeps it from being live.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
export function showNotices(root, player) {
  const { isCutOff, isWaiting, updateFault, actionFault } = player;
  // All three dim the panel, whose numbers are then not those of the model as it stands.
  root.toggleAttribute("data-waiting", isWaiting && !isCutOff);
  root.toggleAttribute("data-failed", updateFault !== "");
  root.toggleAttribute("data-cut-off", isCutOff);

  const isAsking = !isCutOff && (isWaiting || player.unansweredPress !== "");
  show(root, "prw-wait", isAsking ? "Waiting for Python…" : "");
  show(root, "prw-fault", updateFault || actionFault, "alert");
  show(root, "prw-stale", isCutOff ? CUT_OFF : player.replaced, isCutOff ? "alert" : "status");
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
