// The marking of prwidgets/exercises, for the site. A task's key holds its numbers and its words.

import { isClose, readAnswer, roundsAlike } from "./answers.js";
import { Objection, objectionTo } from "./fields.js";

/**
 * @typedef {import("./answers.js").Answer} Answer
 * @typedef {{ value: number, feedback: string, terms: number[] | null, is_common: boolean }} Slip
 * @typedef {Record<string, string>} Texts
 */

const NO_ANSWER = "There is no answer yet.";

/** @param {import("./roles.js").Cast<any>} cast */
export function playQuestion({ player, data }) {
  let [tries, wrongTries] = [0, 0];
  player.act = (action, fields) => {
    if (action === "edit") return player.fill({ verdict: "", feedback: "", result: "none" });
    const feedback = feedbackOn(data, fields);
    tries += 1;
    const verdict = feedback ? `Not yet (try ${tries}).` : "✓ Right.";
    player.fill({ verdict, feedback, result: feedback ? "wrong" : "right" });
    if (feedback && feedback !== NO_ANSWER) wrongTries += 1;
    if (data.solution && wrongTries >= data.triesBeforeIt) {
      player.fill({ solution: data.solution, solution_display: "block" });
    }
  };
}

/**
 * Name the mistake in an answer, or give "" if it is right.
 * @param {any} key
 * @param {Texts} fields
 */
export function feedbackOn(key, fields) {
  let feedback = "";
  const objection = objectionTo(() => {
    if (key.kind === "matrix") feedback = markMatrix(key, fields);
    else if (!fields.answer?.trim()) feedback = NO_ANSWER;
    else if (key.kind === "choice") feedback = key.feedback[fields.answer];
    else feedback = (key.kind === "metric" ? markMetric : markThreshold)(key, fields.answer);
  });
  return objection || feedback;
}

/**
 * @param {{ truth: Record<string, number>, mixUps: [number[], string][], names: Texts, words: Texts }} key
 * @param {Texts} fields
 */
function markMatrix({ truth, mixUps, names, words }, fields) {
  const cells = Object.keys(truth);
  if (cells.some((cell) => !fields[cell])) return words.blank_cell;
  const given = cells.map((cell) => readAnswer(fields[cell], "12", true).value);
  const wrong = cells.filter((cell, index) => given[index] !== truth[cell]);
  if (!wrong.length) return "";
  const explanations = mixUps.filter(([counts]) => counts.join() === given.join());
  if (explanations.length === 1) return explanations[0][1];
  const surplus = cells.reduce((sum, cell, index) => sum + given[index] - truth[cell], 0);
  if (surplus !== 0) return words.wrong_total;
  if (wrong.length === cells.length) return words.all_wrong;
  return `Count the ${wrong.map((cell) => names[cell]).join(" and the ")} again.`;
}

/**
 * @param {{ accepted: (number | null)[], toOneDecimal: number, slips: Slip[], isShare: boolean, words: Texts }} key
 * @param {string} typed
 */
function markMetric({ accepted, toOneDecimal, slips, isShare, words }, typed) {
  const answer = readAnswer(typed, "0.25 or 1/4");
  // JSON writes an undefined value as null. The first that is accepted is the truth.
  const values = accepted.map((value) => value ?? Number.NaN);
  let found = exactSlips(answer, slips);
  if (values.some((value) => isClose(answer.value, value)) && !found.length) return "";
  if (answer.mayHaveOneDecimal && answer.value === toOneDecimal) return words.one_decimal;
  if (!found.length && answer.terms) found = equalSlips(answer, slips);
  if (!found.length) found = slips.filter((slip) => isClose(answer.value, slip.value));
  if (found.some((slip) => slip.is_common)) found = found.filter((slip) => slip.is_common);
  if (found.length === 1) return found[0].feedback;
  if (isShare && Math.abs(answer.value) > 1) {
    return /[/÷][^()]*\+/.test(typed) ? words.no_brackets : words.above_one;
  }
  if (found.length && !answer.terms) return words.several_slips;
  return Math.abs(answer.value - values[0]) < 0.01 ? words.near : words.far;
}

/**
 * @param {Answer} answer
 * @param {Slip[]} slips
 */
function exactSlips(answer, slips) {
  const withTheTerms = slips.filter(({ terms }) =>
    terms?.every((term, index) => Math.abs((answer.terms?.[index] ?? Number.NaN) - term) <= 0.01),
  );
  if (withTheTerms.length) return withTheTerms;
  return roundsAlike(answer.value, 4, 7) ? [] : equalSlips(answer, slips);
}

/**
 * @param {Answer} answer
 * @param {Slip[]} slips
 */
function equalSlips({ value }, slips) {
  return slips.filter(
    (slip) =>
      Math.abs(value - slip.value) <= 1e-6 * Math.max(Math.abs(value), Math.abs(slip.value)),
  );
}

/**
 * The key has a fault, or "", for the thresholds up to each score and for those above them all.
 * @param {{ scores: number[], faults: string[], isFloat32: boolean }} key
 * @param {string} typed
 */
function markThreshold({ scores, faults, isFloat32 }, typed) {
  const { value } = readAnswer(typed, "0.45");
  if (Number.isNaN(value)) throw new Objection("A threshold must be a number.");
  const cut = isFloat32 ? Math.fround(value) : value;
  const fault = faults.at(scores.findIndex((score) => score >= cut));
  return fault ? `At ${Number(value.toPrecision(6))}, ${fault}` : "";
}
