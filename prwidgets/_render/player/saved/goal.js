import { toNumber } from "../control.js";
import { Objection, objectionTo, typedNumber } from "./fields.js";
import { metricPhrases, rateText } from "./ledger.js";
import { areMet, bandValues, bestBand, bestThreshold } from "./search.js";

/**
 * @typedef {import("./ledger.js").Ledger} Ledger
 * @typedef {import("./ledger.js").Metric} Metric
 * @typedef {import("./search.js").Goal} Goal
 * @typedef {object} GoalData as saved_goal.py writes it
 * @property {keyof typeof ANSWERS} kind
 * @property {string} noun
 * @property {Record<string, Metric>} metrics
 * @property {Record<string, string>} limits what the form calls each
 * @property {string[]} floors
 * @property {string[]} reported
 * @property {string[]} names of the members
 * @property {string} lacksCosts
 * @property {string} remark
 * @typedef {{ positions: string[], headline: string, numbers: string }} Answer
 * @typedef {(ledgers: Ledger[], goal: Goal, data: GoalData) => Answer} Answering
 */

const GOAL_FIELDS = ["aim", "limit0", "bound0", "limit1", "bound1"];
const ONLY_STOPS =
  "This file searches only its stops, the thresholds at which its slider rests. Python may find better between them. It guarantees nothing on new data.";

/**
 * Answer the goal in the form, and move the controls there on Apply.
 * @param {import("./roles.js").Cast<GoalData>} cast
 */
export function playGoal({ player, ledgers, data, changes }) {
  /** @type {string[]} */
  let answered = [];
  const saved = player.controls.map((control) => control.exactPosition);

  const answer = () => {
    let [headline, numbers] = [`No ${data.noun}`, ""];
    /** @type {import("./search.js").Limit[]} */
    let limits = [];
    answered = [];
    const problem = objectionTo(() => {
      const goal = readGoal(player.exact, ledgers, data);
      limits = data.kind === "threshold" ? goal.limits : [];
      ({ headline, numbers, positions: answered } = ANSWERS[data.kind](ledgers, goal, data));
    });
    const [{ setting, values }] = ledgers;
    const atRate = setting.rate === null ? "" : `, at a base rate of ${rateText(setting.rate)}%`;
    const slots = {
      plain_title: `Best of the slider's steps${data.kind === "members" ? "" : atRate}`,
      plain_headline: headline,
      plain_numbers: problem || numbers,
      plain_remark: problem ? "" : `${ONLY_STOPS} ${data.remark}`,
      plain_display: problem ? "none" : "flex",
      bound0_display: player.exact.limit0 ? "inline-block" : "none",
      bound1_display: player.exact.limit1 ? "inline-block" : "none",
    };
    player.fill({ ...slots, outcome: `${slots.plain_title}: ${headline}. ${slots.plain_numbers}` });
    ledgers[0].allow(values.map((each) => limits.length > 0 && areMet(limits, each)));
  };
  /** @param {string[]} positions */
  const buttonFor = (positions) => {
    const isThere = positions.every((text, at) => toNumber(text) === player.controls[at].position);
    return isThere ? "Applied" : "Apply";
  };

  player.act = (action, value) => {
    if (action === "form") {
      player.fill(value);
      return answer();
    }
    for (const [index, control] of player.controls.entries()) {
      control.goToTyped((value === "plain" ? answered : saved)[index]);
    }
  };
  player.screens.add(() => {
    player.own = { plain_button: buttonFor(answered), guaranteed_button: buttonFor(saved) };
  });
  for (const ledger of ledgers) ledger.listeners.add(answer);
  changes.track(
    () => Object.fromEntries(GOAL_FIELDS.map((name) => [name, player.exact[name]])),
    (fields) => player.act("form", fields),
  );
  answer();
}

/**
 * @param {import("../slots.js").Slots} fields
 * @param {Ledger[]} ledgers
 * @param {GoalData} data
 * @returns {Goal}
 */
function readGoal(fields, ledgers, data) {
  const aim = data.metrics[fields.aim];
  if (aim.needsCosts && !ledgers.every((ledger) => ledger.hasCosts))
    throw new Objection(data.lacksCosts);
  const limits = [0, 1]
    .filter((index) => fields[`limit${index}`])
    .map((index) => {
      const name = fields[`limit${index}`];
      const [metric, label] = [data.metrics[name], `“${data.limits[name]}”`];
      const bound = typedNumber(label, fields[`bound${index}`]);
      if (metric.format !== "count" && (bound < 0 || bound > 1)) {
        throw new Objection(`Give ${label} from 0 to 1: write 95% as 0.95.`);
      }
      if (metric.format === "count" && bound > 0 && bound < 1 && !ledgers[0].counts.isWeighted) {
        throw new Objection(`Give ${label} as a number of rows, not a share.`);
      }
      return { metric, bound, isFloor: data.floors.includes(name) };
    });
  return { aim, limits };
}

/**
 * @param {Ledger} ledger
 * @param {Goal} goal
 * @param {GoalData} data
 * @param {(metric: Metric) => import("./ledger.js").Values} valuesFor
 */
function numbersOf({ setting }, { aim, limits }, { metrics, reported }, valuesFor) {
  const named = [...reported.map((name) => metrics[name]), aim, ...limits.map((l) => l.metric)];
  if (aim.needsCosts) named.push(metrics.total_cost);
  const opening = setting.rate === null ? "Here it gives" : "At the base rate that is set, expect";
  return `${opening} ${metricPhrases([...new Set(named)], valuesFor)}.`;
}

/** @type {Answering} */
function answerForThreshold([ledger], goal, data) {
  const index = bestThreshold(ledger, goal);
  const position = ledger.positions[index];
  const numbers = numbersOf(ledger, goal, data, () => ledger.values[index]);
  return { positions: [position], headline: `score ${ledger.counts.symbol} ${position}`, numbers };
}

/** @type {Answering} */
function answerForBand([ledger], goal, data) {
  const [pass, flag] = bestBand(ledger, goal);
  const sides = bandValues(ledger.values[pass], ledger.values[flag]);
  const [low, high] = ascending([ledger.positions[pass], ledger.positions[flag]]);
  return {
    positions: [low, high],
    headline: low === high ? `No review, cut at ${low}` : `Review from ${low} to ${high}`,
    numbers: numbersOf(ledger, goal, data, (metric) => sides[metric.side]),
  };
}

/** @type {Answering} */
function answerForMembers(ledgers, goal, { metrics, reported, names }) {
  const pooled = { tp: 0, fp: 0, fn: 0 };
  const positions = ledgers.map((ledger, at) => {
    // With no scored positives no threshold is best, so the member stays where it was saved.
    let index = ledger.savedAt;
    const problem = objectionTo(() => {
      if (ledger.values[0].tp || goal.limits.length) index = bestThreshold(ledger, goal);
    });
    if (problem) throw new Objection(`${names[at]}: ${problem}`);
    for (const cell of /** @type {const} */ (["tp", "fp", "fn"]))
      pooled[cell] += ledger.values[index][cell];
    return ledger.positions[index];
  });
  const isOff = positions.map((position) => position.endsWith("inf"));
  const inOrder = ascending(positions.filter((_, at) => !isOff[at]));
  const phrases = inOrder.length ? [`Thresholds from ${inOrder[0]} to ${inOrder.at(-1)}`] : [];
  const off = names.filter((_, at) => isOff[at]);
  if (off.length) phrases.push(`Never flagged: ${off.join("; ")}`);
  return {
    positions,
    headline: phrases.join(". "),
    numbers: `Pooled, they give ${metricPhrases(
      reported.map((name) => metrics[name]),
      () => pooled,
    )}.`,
  };
}

/** @param {string[]} positions */
function ascending(positions) {
  return positions.toSorted((a, b) => toNumber(a) - toNumber(b));
}

const ANSWERS = { threshold: answerForThreshold, band: answerForBand, members: answerForMembers };
