// Answers as people type them, read as exercises/_answers.py reads them.

import { Objection } from "./fields.js";

/**
 * @typedef {object} Answer
 * @property {number} value
 * @property {number[]} [terms] the top and the bottom, if it was typed as a fraction
 * @property {boolean} [mayHaveOneDecimal]
 */

/** @type {Record<string, string>} */
const SYMBOLS = { "−": "-", "×": "*", x: "*", "÷": "/", " ": "" };
const TOKEN = /(?:\d[\d,]*\.?\d*|\.\d+)(?:e[+-]?\d+)?|./gs;
const IN_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/**
 * @param {string} typed
 * @param {string} example
 * @param {boolean} isWhole
 * @returns {Answer}
 */
export function readAnswer(typed, example, isWhole = false) {
  const text = typed
    .slice(typed.lastIndexOf("=") + 1)
    .trim()
    .toLowerCase()
    .replace(/ (out of|of|in) /g, "/")
    .replace(/[−×x÷ ]/g, (symbol) => SYMBOLS[symbol]);
  if (text === "undefined" || text === "nan") return { value: Number.NaN };
  if (/^[1-9]\d{0,2},\d{3}$/.test(text) && !isWhole) {
    throw new Objection(`Type either ${text.replace(",", ".")} or ${text.replace(",", "")}.`);
  }
  const tokens = [...(text.replace(/%$/, "").match(TOKEN) ?? [])];
  const { value, terms } = readSum(tokens);
  if (tokens.length || !Number.isFinite(value)) {
    const quoted = typed.includes("'") ? `"${typed}"` : `'${typed}'`;
    throw new Objection(`${quoted} is not a number. Give one such as ${example}.`);
  }
  const mayHaveOneDecimal = /^-?\d?([.,]\d)?$/.test(text);
  // Python works in exact fractions, so 0.1 + 0.2 must be 0.3 here too.
  const exact = Number((text.endsWith("%") ? value / 100 : value).toPrecision(15));
  return { value: /^-?[\d.]+$/.test(text) ? value : exact, terms, mayHaveOneDecimal };
}

/**
 * Each of these takes what it reads off the front of the tokens, and gives NaN for a mistake.
 * @param {string[]} tokens
 * @returns {Answer}
 */
function readSum(tokens) {
  let sum = readProduct(tokens);
  while (tokens[0] === "+" || tokens[0] === "-") {
    const sign = tokens.shift() === "+" ? 1 : -1;
    sum = { value: sum.value + sign * readProduct(tokens).value };
  }
  return sum;
}

/** @param {string[]} tokens */
function readProduct(tokens) {
  let product = readFactor(tokens);
  while (tokens[0] === "*" || tokens[0] === "/") {
    const [sign, left, right] = [tokens.shift(), product.value, readFactor(tokens).value];
    if (sign === "*") product = { value: left * right };
    else product = { value: right ? left / right : Number.NaN, terms: [left, right] };
  }
  return product;
}

/**
 * @param {string[]} tokens
 * @returns {Answer}
 */
function readFactor(tokens) {
  const token = tokens.shift() ?? "";
  if (token === "+" || token === "-")
    return { value: readFactor(tokens).value * Number(`${token}1`) };
  if (token === "(") {
    const inner = readSum(tokens);
    return tokens.shift() === ")" ? inner : { value: Number.NaN };
  }
  const plain = token.replaceAll(",", IN_THOUSANDS.test(token) ? "" : ".");
  return { value: /\d/.test(token) ? Number(plain) : Number.NaN };
}

/**
 * @param {number} value
 * @param {number} fewer
 * @param {number} more
 */
export function roundsAlike(value, fewer, more) {
  return Number(value.toFixed(fewer)) === Number(value.toFixed(more));
}

/**
 * @param {number} answer
 * @param {number} truth
 */
export function isClose(answer, truth) {
  if (Number.isNaN(answer) || Number.isNaN(truth))
    return Number.isNaN(answer) && Number.isNaN(truth);
  return Math.abs(answer - truth) <= (roundsAlike(answer, 2, 6) ? 0.005 : 0.001) + 1e-7;
}
