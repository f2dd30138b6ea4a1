import { workOut } from "../formulas.js";
import { percentText } from "../numerals.js";
import { followSetting } from "./followers.js";
import { metricPhrases } from "./ledger.js";

const NO_COSTS = "Enter the costs to draw this";

/**
 * Draw metrics against the threshold, and shade the thresholds that are within the goal's limits.
 * @param {import("./roles.js").Cast<{ metrics: import("./ledger.js").Metric[], x: number[], y: number[] }>} cast
 */
export function playCurves({ player, ledgers: [ledger], data: { metrics, x, y } }) {
  const isEmpty = () => metrics[0].needsCosts && !ledger.hasCosts;
  const onAxis = ledger.stops.filter(
    (at) => x[0] <= ledger.thresholds[at] && ledger.thresholds[at] <= x[1],
  );
  const across = onAxis.map((at) => percentText((ledger.thresholds[at] - x[0]) / (x[1] - x[0])));

  /** @param {import("./ledger.js").Metric} metric */
  const lineOf = (metric) => {
    const values = onAxis.map((at) => workOut(metric.formula, ledger.values[at]));
    const [least, most] = metric.needsCosts ? [Math.min(...values), Math.max(...values)] : [0, 1];
    const points = values.map((value, index) => {
      const down = percentText((y[1] - (value - least) / (most - least || 1)) / (y[1] - y[0]));
      return Number.isNaN(value) ? "" : `${across[index]},${down}`;
    });
    return points.map((point, index) => point && (points[index - 1] ? "L" : "M") + point).join("");
  };
  const draw = () => {
    const isAllowed = onAxis.map((at) => ledger.allowed[at]);
    const boxes = across.map((at, index) => {
      if (!isAllowed[index]) return "";
      return (
        (isAllowed[index - 1] ? "" : `M${at},0V100`) + (isAllowed[index + 1] ? "" : `H${at}V0Z`)
      );
    });
    const lines = metrics.map((metric, index) => [`line${index}`, isEmpty() ? "" : lineOf(metric)]);
    player.own = { ...Object.fromEntries(lines), allowed: boxes.join("") };
    if (isEmpty()) player.own.pointed = NO_COSTS;
    player.redraw();
  };
  const narrate = followSetting(player, ledger, (values, position) => ({
    narration: isEmpty() ? NO_COSTS : `At ${position}: ${metricPhrases(metrics, () => values)}`,
  }));
  // The goal shades anew after every change of the setting too.
  ledger.shaders.add(draw);
  narrate();
  draw();
}
