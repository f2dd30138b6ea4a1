/** A mistake in a form or a goal that cannot be met, in words for the reader. */
export class Objection extends Error {}

/**
 * @param {string} label
 * @param {string} text
 */
export function typedNumber(label, text) {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  const advice = text.includes(",") ? ", with a point for decimals and no commas" : "";
  throw new Objection(`Type a number for ${label}${advice}.`);
}

/**
 * Do something, and give its objection, or "" if it had none.
 * @param {() => void} attempt
 */
export function objectionTo(attempt) {
  try {
    attempt();
    return "";
  } catch (error) {
    if (error instanceof Objection) return error.message;
    throw error;
  }
}
