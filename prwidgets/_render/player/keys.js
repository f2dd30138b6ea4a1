import { flushMoves } from "./channel.js";

const MOVING_KEYS = /^(Arrow\w+|Page\w+|Home|End)$/;
// What Ctrl or Cmd does in a text field: select, copy, paste, undo, and jump or delete by words.
const EDITING_KEYS = /^([acvxyz]|Arrow\w+|Home|End|Backspace|Delete)$/i;

/**
 * Say whether a focused control needs a key for itself.
 * @param {Pick<HTMLElement, "matches">} control
 * @param {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">} event
 */
export function usesKey(control, { key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isCommand = ctrlKey || metaKey;
  if (key === "Tab") return !isCommand;
  if (key === "Escape") return control.matches("[data-steps][data-typing]");
  if (key === "Enter" && (isCommand || altKey || shiftKey)) return false;
  if (control.matches("input:not([type=range], [type=radio], [type=file]), textarea")) {
    return !isCommand || EDITING_KEYS.test(key);
  }
  if (isCommand) return false;
  // A menu jumps to the option that starts with a typed letter.
  if (control.matches("select")) return true;
  if (key === "Enter" || key === " ")
    return control.matches("button, summary, [type=radio], [type=file]");
  const moves = "input, [role=slider], [role=tab], [data-grid] button, .prw-scroll";
  return MOVING_KEYS.test(key) && !altKey && control.matches(moves);
}

/**
 * Jupyter takes every key that it has a shortcut for, unless the focused element opts out, and
 * then it takes none. So a control opts out for one key at a time, just before Jupyter looks.
 */
export function shareKeysWithHost() {
  // A page adds the same listener only once.
  window.addEventListener("keydown", decideWhoGets, { capture: true });
}

/** @param {KeyboardEvent} event */
function decideWhoGets(event) {
  const control = event.target;
  if (!(control instanceof HTMLElement) || !control.closest(".prw")) return;
  const isOurs = usesKey(control, event);
  if (isOurs) control.dataset.lmSuppressShortcuts = "true";
  else delete control.dataset.lmSuppressShortcuts;
  if (!isOurs && event.key === "Enter") {
    // The next cell is about to run, and must see what has been typed or dragged.
    control.dispatchEvent(new Event("change", { bubbles: true }));
    flushMoves();
  }
}
