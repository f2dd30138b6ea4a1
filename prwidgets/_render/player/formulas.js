/**
 * A formula as formula_tree in definitions.py writes it: a number, a name, or an operator with its operands.
 * @typedef {number | string | [string, ...any[]]} Tree
 */

/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  // An empty denominator leaves a metric undefined.
  "/": (a, b) => (b === 0 ? Number.NaN : a / b),
  sqrt: Math.sqrt,
};

/**
 * @param {Tree} tree
 * @param {Record<string, number>} values
 * @returns {number}
 */
export function workOut(tree, values) {
  if (typeof tree === "number") return tree;
  if (typeof tree === "string") return values[tree];
  const [operator, ...operands] = tree;
  const [a, b] = operands.map((operand) => workOut(operand, values));
  return OPERATORS[operator](a, b);
}
