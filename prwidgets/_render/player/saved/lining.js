import { workOut } from "../formulas.js";
import { metricText } from "./ledger.js";
import { areMet } from "./search.js";

/**
 * Move the other models to the stops at which they match one of them, as line_up.py does.
 * @param {import("./roles.js").Cast<{ measures: Record<string, import("./ledger.js").Metric>, names: string[], slack: number }>} cast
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
    const goal = `${metric.label} ${metricText(metric, bound)}`;
    const slack = data.slack * (metric.format === "count" ? bound : 1);
    const matched = [];
    const unmatched = [];
    for (const [at, ledger] of ledgers.entries()) {
      if (at === leader) continue;
      const limits = [{ metric, bound, isFloor: metric.isHigherBetter }];
      const reaching = [...ledger.values.keys()].filter((i) => areMet(limits, ledger.values[i]));
      // Recall improves as more is flagged, and the other measures as less is.
      const nearest = reaching.at(metric.isWithinClass ? -1 : 0);
      const name = data.names[at];
      if (nearest === undefined) {
        unmatched.push(`${name} cannot reach ${goal} on the slider's steps, so it was not moved.`);
        continue;
      }
      player.controls[at].goToTyped(ledger.positions[nearest]);
      const reached = workOut(metric.formula, ledger.values[nearest]);
      const place = `${name} is at ${metricText(metric, reached)}`;
      if (Math.abs(reached - bound) <= slack) matched.push(place);
      else unmatched.push(`${place}. It cannot be matched at ${goal}: its stops skip that.`);
    }
    linedUp = positions();
    const lined = matched.length ? [`Lined up at ${goal}: ${matched.join("; ")}.`] : [];
    outcome = [...lined, ...unmatched].join(" ");
  };
}
