import { toNumber } from "../control.js";
import { workOut } from "../formulas.js";
import { WRITERS } from "../numerals.js";

/**
 * @typedef {{ rate: number | null, costs: Record<string, number> }} Setting
 * @typedef {Record<string, number>} Values the counts at one threshold, and what they cost
 * @typedef {object} SavedLedger as ledger.py writes it
 * @property {string[]} positions from the threshold that flags most to that which flags least
 * @property {number[]} savedAt the index of each saved threshold
 * @property {number[]} extra those of them that are not stops
 * @property {string} family which the groups of one evaluation share, with their costs
 * @property {Record<string, number[]>} cells
 * @property {Record<string, number[]>} spent the sums of the costs by row
 * @property {string} symbol
 * @property {boolean} isWeighted
 * @property {Setting} saved
 * @typedef {object} Metric
 * @property {string} label
 * @property {import("../formulas.js").Tree} formula
 * @property {boolean} isHigherBetter
 * @property {string} format
 * @property {boolean} needsCosts
 * @property {boolean} isWithinClass
 * @property {"pass" | "flag" | "both"} side which of a band's thresholds it depends on
 */

// Each account's cost and cell, as in counts.py.
const ACCOUNTS = {
  tp: ["tp", "tp"],
  fp: ["fp", "fp"],
  fn: ["fn", "fn"],
  tn: ["tn", "tn"],
  review_tp: ["review", "tp"],
  review_fp: ["review", "fp"],
};

/** One evaluation's counts at each stop, under the costs and the base rate that the reader sets. */
export class Ledger {
  /** @type {Set<() => void>} */
  listeners = new Set();
  /**
   * Which thresholds are within the goal's limits, and who draws that.
   * @type {boolean[]}
   */
  allowed = [];
  /** @type {Set<() => void>} */
  shaders = new Set();
  /** @type {Values[] | null} */
  #values = null;

  /** @param {SavedLedger} counts */
  constructor(counts) {
    this.counts = counts;
    this.positions = counts.positions;
    this.thresholds = counts.positions.map(toNumber);
    this.savedAt = counts.savedAt[0];
    this.saved = this.setting = counts.saved;
    /** The index of each stop, in the order of a slider's tables. */
    this.stops = [...this.positions.keys()]
      .filter((index) => !counts.extra.includes(index))
      .sort((a, b) => this.thresholds[a] - this.thresholds[b]);
  }

  /** @param {Setting} setting */
  set(setting) {
    if (setting === this.setting) return;
    [this.setting, this.#values] = [setting, null];
    this.publish();
  }

  publish() {
    for (const listener of this.listeners) listener();
  }

  /** @param {boolean[]} allowed */
  allow(allowed) {
    this.allowed = allowed;
    for (const shader of this.shaders) shader();
  }

  get hasCosts() {
    return Object.keys(ACCOUNTS).some((account) => this.pays(account));
  }

  /** @param {string} account */
  pays(account) {
    return account in this.counts.spent || Boolean(this.setting.costs[account.split("_")[0]]);
  }

  get values() {
    this.#values ??= this.positions.map((_, index) => this.#valuesAt(index));
    return this.#values;
  }

  /** @param {number} index */
  #valuesAt(index) {
    const [{ cells, spent }, { rate, costs }] = [this.counts, this.setting];
    const [positives, negatives] = [
      cells.tp[index] + cells.fn[index],
      cells.fp[index] + cells.tn[index],
    ];
    const total = positives + negatives;
    /** @type {(amount: number, cell: string) => number} */
    const expected = (amount, cell) => {
      if (rate === null) return amount;
      if (cell === "tp" || cell === "fn") return (amount / positives) * (rate * total);
      return (amount / negatives) * ((1 - rate) * total);
    };
    /** @type {Values} */
    const values = { total };
    for (const cell in cells) values[cell] = expected(cells[cell][index], cell);
    for (const [account, [cost, cell]] of Object.entries(ACCOUNTS)) {
      values[`${account}_cost`] =
        account in spent
          ? expected(spent[account][index], cell)
          : (costs[cost] ?? 0) * values[cell];
    }
    values.total_cost = values.tp_cost + values.fp_cost + values.fn_cost + values.tn_cost;
    return values;
  }
}

/**
 * Keep the costs of groups alike, as Python does.
 * @param {Ledger[]} ledgers
 */
export function shareCosts(ledgers) {
  for (const ledger of ledgers) {
    const others = ledgers.filter((each) => each.counts.family === ledger.counts.family);
    ledger.listeners.add(() => {
      const { costs } = ledger.setting;
      for (const other of others) {
        if (JSON.stringify(other.setting.costs) !== JSON.stringify(costs))
          other.set({ ...other.setting, costs });
      }
    });
  }
}

/**
 * @param {Metric} metric
 * @param {number} value
 */
export function metricText({ format }, value) {
  return WRITERS[format](value);
}

/**
 * Say what some metrics are, as in "precision 0.943, recall 0.916".
 * @param {Metric[]} metrics
 * @param {(metric: Metric) => Values} valuesFor
 */
export function metricPhrases(metrics, valuesFor) {
  return metrics
    .map((each) => `${each.label} ${metricText(each, workOut(each.formula, valuesFor(each)))}`)
    .join(", ");
}

/**
 * Write a share that the reader set as a percentage, without the sign.
 * @param {number} rate
 */
export function rateText(rate) {
  return String(Number((rate * 100).toPrecision(10)));
}
