import { Outbox } from "./outbox.js";
import { all } from "./slots.js";
import { fitField, readTyped } from "./typed.js";

/**
 * Send a form's changed fields to the kernel. Until it answers, they keep what the user put in.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
export function wireForm(root, player) {
  const outbox = new Outbox();
  /** @type {Record<string, string>} */
  let changes = {};

  /** @param {Event} event */
  const commit = ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (!("field" in field.dataset && "typing" in field.dataset)) return;
    delete field.dataset.typing;
    field.dataset.pending = "";
    // What cannot be read goes as it is, and the kernel says what is wrong with it.
    const read =
      field.role === "spinbutton" ? readTyped(field.value, "whole" in field.dataset) : {};
    changes[field.name] = "text" in read ? String(read.text) : field.value;
    outbox.post((id) => {
      player.press({ action: "form", value: changes }, () => {
        if (!outbox.acknowledge(id)) return;
        for (const each of all(root, "[data-pending]")) delete each.dataset.pending;
        player.redraw();
      });
      changes = {};
    });
  };

  root.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    fitField(field);
    if (!("field" in field.dataset)) return;
    field.dataset.typing = "";
    // A number is only whole once the user says so.
    if (field.role !== "spinbutton") commit(event);
  });
  root.addEventListener("change", commit);
  root.addEventListener("focusout", commit);
  root.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key !== "Enter" || !(field instanceof HTMLInputElement) || field.files) return;
    // With another key held, Enter runs the notebook's cell.
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    // JupyterLab swallows what Enter would do by itself.
    event.preventDefault();
    commit(event);
    field.form?.requestSubmit();
  });
  // The arrow keys of a count press the buttons beside it.
  root.addEventListener("keydown", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const step = { ArrowUp: "1", ArrowDown: "-1" }[event.key];
    const button = all(root, "[data-action=step]").find((each) =>
      each.matches(`[value="${field.name} ${step}"]`),
    );
    if (!button || !(field instanceof HTMLInputElement)) return;
    event.preventDefault();
    commit(event);
    button.click();
  });
  wireAnswers(root, player);
}

/**
 * Send a question's answer to be marked, and take the verdict away once the answer changes.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
function wireAnswers(root, player) {
  let editsUnheard = 0;
  root.addEventListener("input", ({ target }) => {
    if (!(target instanceof Element && target.closest(".prw-question"))) return;
    // The styles hide the verdict at once, because the kernel may be far away or busy.
    root.toggleAttribute("data-edited", ++editsUnheard > 0);
    player.press({ action: "edit", value: null }, () => {
      root.toggleAttribute("data-edited", --editsUnheard > 0);
    });
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = new FormData(/** @type {HTMLFormElement} */ (event.target));
    player.press({ action: "submit", value: Object.fromEntries(answers) });
  });
}

/**
 * Take what is being typed out of a field that new markup is about to replace.
 * @param {HTMLElement | undefined} field
 * @returns {(successor: HTMLElement | undefined) => void} puts it into the field that follows
 */
export function interruptTyping(field) {
  if (!(field instanceof HTMLInputElement) || field.selectionStart === null) return () => {};
  const { name, value, selectionStart, selectionEnd } = field;
  const marks = { ...field.dataset };
  // Losing the focus would otherwise send half a number.
  delete field.dataset.typing;
  return (successor) => {
    if (!(successor instanceof HTMLInputElement) || successor.name !== name) return;
    if ("typing" in marks || "pending" in marks) {
      Object.assign(successor.dataset, marks);
      successor.value = value;
    }
    successor.setSelectionRange(selectionStart, selectionEnd);
  };
}
