const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/**
 * Rewrite a typed number as Python reads it. A browser's own number field drops a comma in
 * silence, which turns 0,7 into 7.
 * @param {string} typed
 * @param {boolean} isWhole whether only a whole number makes sense, so that 1,000 is a thousand
 * @returns {{ text: string } | { problem: string }}
 */
export function readTyped(typed, isWhole = false) {
  const text = typed.trim().replace("−", "-");
  if (/^-?(inf|∞)$/i.test(text)) return { text: text.startsWith("-") ? "-inf" : "inf" };
  const [withPoint, ungrouped] = [text.replace(",", "."), text.replaceAll(",", "")];
  if (GROUPED.test(text)) {
    const isAmbiguous = DECIMAL_COMMA.test(text) && !isWhole;
    return isAmbiguous
      ? { problem: `Type either ${withPoint} or ${ungrouped}.` }
      : { text: ungrouped };
  }
  if (DECIMAL_COMMA.test(text)) return { text: withPoint };
  return PLAIN.test(text) ? { text } : { problem: "" };
}

/**
 * Let a field or a menu grow with its text, which would otherwise be cut off.
 * @param {HTMLInputElement} field
 */
export function fitField(field) {
  const copyOfText = field.closest(".prw-menu")?.firstElementChild;
  if (copyOfText) copyOfText.textContent = field.querySelector(":checked")?.textContent ?? "";
  if (field.role !== "spinbutton") return;
  const letters = field.value.length;
  // The width is left alone while the usual one will do, so that a drag causes no layout.
  if (letters > Number(field.dataset.room)) field.style.setProperty("--letters", String(letters));
  else field.style.removeProperty("--letters");
}
