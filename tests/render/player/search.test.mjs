import assert from "node:assert/strict";
import { test } from "node:test";
import { Objection } from "../../../prwidgets/_render/player/saved/fields.js";
import { bestBand, bestThreshold } from "../../../prwidgets/_render/player/saved/search.js";

const metric = (label, formula, side, isHigherBetter = true) => ({
  label,
  formula,
  side,
  isHigherBetter,
  format: "value",
});
const PRECISION = metric("precision", ["/", "tp", ["+", "tp", "fp"]], "flag");
const RECALL = metric("recall", ["/", "tp", ["+", "tp", "fn"]], "pass");
const REVIEWED = metric("rows reviewed", "reviewed", "both", false);
const COST = metric("total cost", "total_cost", "both", false);
const COSTS = { fp: 3, fn: 7, review: 1 };
const LEVELS = 12;
const CUTS = Array.from({ length: LEVELS + 1 }, (_, cut) => cut);

/** Thirty simulated rows with whole scores, many of them tied. */
function rowsOf(seed) {
  let state = seed + 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  random();
  return Array.from({ length: 30 }, (_, row) => {
    const isPositive = row === 0 || random() < 0.4;
    return { isPositive, score: Math.floor(random() * (LEVELS - 3)) + (isPositive ? 3 : 0) };
  });
}

const count = (rows, isPositive, from, below = Number.POSITIVE_INFINITY) =>
  rows.filter((row) => row.isPositive === isPositive && row.score >= from && row.score < below)
    .length;

function ledgerOf(rows) {
  const values = CUTS.map((cut) => {
    const [tp, fp, fn] = [
      count(rows, true, cut),
      count(rows, false, cut),
      count(rows, true, 0, cut),
    ];
    const paid = { tp_cost: 0, tn_cost: 0, fp_cost: COSTS.fp * fp, fn_cost: COSTS.fn * fn };
    const reviews = { review_tp_cost: COSTS.review * tp, review_fp_cost: COSTS.review * fp };
    return { tp, fp, fn, total: rows.length, ...paid, ...reviews };
  });
  return { values, stops: CUTS };
}

/** Work a band out from the rows. A reviewer is taken to be right. */
function measure(rows, pass, flag) {
  const [missed, falseAlarms] = [count(rows, true, 0, pass), count(rows, false, flag)];
  const reviewed = count(rows, true, pass, flag) + count(rows, false, pass, flag);
  return {
    precision: count(rows, true, flag) / (count(rows, true, flag) + falseAlarms),
    recall: count(rows, true, pass) / count(rows, true, 0),
    reviewed,
    cost: COSTS.fn * missed + COSTS.fp * falseAlarms + COSTS.review * reviewed,
  };
}

const atLeast = (limited, bound) => ({ metric: limited, bound, isFloor: true });
const BANDS = CUTS.flatMap((pass) => CUTS.slice(pass).map((flag) => [pass, flag]));

test("the best threshold is that of brute force, and of equals the one that flags least", () => {
  for (let seed = 0; seed < 100; seed++) {
    const rows = rowsOf(seed);
    const allowed = CUTS.filter((cut) => measure(rows, cut, cut).precision >= 0.6);
    const search = () =>
      bestThreshold(ledgerOf(rows), { aim: RECALL, limits: [atLeast(PRECISION, 0.6)] });
    if (!allowed.length) {
      assert.throws(search, Objection);
      continue;
    }
    const best = Math.max(...allowed.map((cut) => measure(rows, cut, cut).recall));
    const expected = allowed.findLast((cut) => measure(rows, cut, cut).recall === best);
    assert.equal(search(), expected, `seed ${seed}`);
  }
});

test("the band with the fewest reviews is that of brute force", () => {
  const goal = { aim: REVIEWED, limits: [atLeast(PRECISION, 0.8), atLeast(RECALL, 0.9)] };
  let found = 0;
  for (let seed = 0; seed < 100; seed++) {
    const rows = rowsOf(seed);
    const isAllowed = ({ precision, recall }) => precision >= 0.8 && recall >= 0.9;
    const allowed = BANDS.map((ends) => measure(rows, ...ends)).filter(isAllowed);
    if (!allowed.length) {
      assert.throws(() => bestBand(ledgerOf(rows), goal), /No band/);
      continue;
    }
    const answer = measure(rows, ...bestBand(ledgerOf(rows), goal));
    assert.ok(isAllowed(answer), `seed ${seed}`);
    assert.equal(answer.reviewed, Math.min(...allowed.map(({ reviewed }) => reviewed)));
    found++;
  }
  assert.ok(found > 50);
});

test("the cheapest band within a capacity is that of brute force, with the fewest reviews", () => {
  const goal = { aim: COST, limits: [{ metric: REVIEWED, bound: 8, isFloor: false }] };
  for (let seed = 0; seed < 100; seed++) {
    const rows = rowsOf(seed);
    const [best] = BANDS.map((ends) => measure(rows, ...ends))
      .filter(({ reviewed }) => reviewed <= 8)
      .sort((a, b) => a.cost - b.cost || a.reviewed - b.reviewed);
    const { cost, reviewed } = measure(rows, ...bestBand(ledgerOf(rows), goal));
    assert.deepEqual([cost, reviewed], [best.cost, best.reviewed], `seed ${seed}`);
  }
});

test("a goal that no stop meets says how near each limit comes", () => {
  const rows = [1, 2, 3].map((score) => ({ score, isPositive: score === 2 }));
  assert.throws(
    () => bestThreshold(ledgerOf(rows), { aim: RECALL, limits: [atLeast(PRECISION, 0.9)] }),
    /precision at least 0.9. By itself, the highest precision is 0.500/,
  );
});
