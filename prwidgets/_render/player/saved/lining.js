import { workOut } from "../formulas.js";
import { metricText } from "./ledger.js";
import { areMet } from "./search.js";

/**
 * Move the other models to the stops at which they match one of them, as line_up.py does.
 * @param {import("./roles.js").Cast<{ measures: Record<string, import("./ledger.js").Metric>, names: string[] }>} cast
 */
export function playLining({ player, ledgers, data }) {
  const positions = () => player.controls.map((control) => control.position).join();
  let [linedUp, outcome] = ["", ""];
  player.screens.add(() => {
    player.own = { outcome: linedUp === positions() ? outcome : "" };
  });
  player.act = (action, value) => {
    if (action === "form") return player.fill(value);
    const [metric, leader] = [data.measures[value], Number(player.exact.leader)];
    const here = ledgers[leader].thresholds.indexOf(player.controls[leader].position);
    const bound = workOut(metric.formula, ledgers[leader].values[here]);
    const unable = [];
    for (const [at, ledger] of ledgers.entries()) {
      if (at === leader) continue;
      const limits = [{ metric, bound, isFloor: metric.isHigherBetter }];
      const reaching = ledger.positions.filter((_, index) => areMet(limits, ledger.values[index]));
      // Recall improves as more is flagged, and the other measures as less is.
      const nearest = reaching.at(metric.isWithinClass ? -1 : 0);
      if (nearest === undefined) unable.push(data.names[at]);
      else player.controls[at].goToTyped(nearest);
    }
    const goal = `${metric.label} ${metricText(metric, bound)}`;
    linedUp = positions();
    outcome = unable.length
      ? `${unable.join(", ")} cannot reach ${goal} at this file's stops.`
      : `Lined up at ${goal}, or at the first stop past it.`;
  };
}
