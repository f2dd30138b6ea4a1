/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {{ set_state(state: object): void }} MarkModel
 * @typedef {{ get_model(id: string): Promise<MarkModel> }} WidgetManager
 * @typedef {object} MarkPlan which of bqplot's marks follow the slider
 * @property {[number, number]} x the ends of the x axis
 * @property {[number, number]} y the ends of the y axis
 * @property {string[]} dots
 * @property {string[]} by_kernel marks that only the kernel can move
 * @property {string | null} rule
 * @property {{ id: string, x: number[], sides: string[] } | null} split lines cut at the rule
 */

const REST_MS = 250;
// bqplot redraws a line on a later frame, so it gets a head start before it is shown.
const REDRAW_MS = 50;

/**
 * Keep a bqplot figure's marks at the player's position, with no trip to the kernel.
 *
 * bqplot needs most of a frame to move them. So while they move, plain SVG stand-ins take their
 * place, and bqplot catches up when they rest.
 * @param {WidgetManager} manager
 * @param {MarkPlan} plan
 * @param {import("./player.js").Player} player
 * @returns {Promise<() => void>} lets the marks go
 */
export async function driveMarks(manager, plan, player) {
  const ids = [...plan.dots, plan.rule, plan.split?.id, ...plan.by_kernel].filter(
    (id) => typeof id === "string",
  );
  const marks = await Promise.all(ids.map((id) => manager.get_model(id)));
  let [shown, timer] = ["", 0];

  // Unlike set(), set_state() does not send the change back to the kernel.
  const place = () => markStates(plan, player.slots).forEach((s, i) => void marks[i].set_state(s));
  /** @param {boolean} isMoving */
  const standIn = (isMoving) => {
    if (isMoving === "stand_in" in player.own) return;
    player.own = isMoving ? { stand_in: "inline" } : {};
    for (const mark of marks) mark.set_state({ visible: !isMoving });
    player.redraw();
  };
  const follow = () => {
    const { rule, ...slots } = player.slots;
    const key = [
      rule,
      plan.by_kernel.length && slots.position,
      plan.dots.map((_, i) => ["x", "y", "shown"].map((n) => slots[n + i])),
    ].join();
    if (key === shown) return;
    // A figure that is on show without its panel has no stand-ins.
    const isDirect = !shown || player.screens.size === 1;
    shown = key;
    if (isDirect) return place();
    standIn(true);
    clearTimeout(timer);
    timer = window.setTimeout(rest, REST_MS);
  };
  const rest = () => {
    const isWaiting = plan.by_kernel.length > 0 && player.channel.move !== null;
    if (!isWaiting) place();
    timer = window.setTimeout(
      isWaiting ? rest : () => standIn(false),
      isWaiting ? REST_MS : REDRAW_MS,
    );
  };
  player.screens.add(follow);
  follow();
  return () => {
    clearTimeout(timer);
    player.screens.delete(follow);
    player.own = {};
    player.redraw();
  };
}

/**
 * Turn a frame's percentages into the data of the dots, the rule and the split lines.
 * @param {MarkPlan} plan
 * @param {Slots} slots
 * @returns {object[]}
 */
function markStates({ x: [left, right], y: [bottom, top], dots, rule, split }, slots) {
  /** @param {string} percent */
  const toX = (percent) => left + ((right - left) * Number(percent)) / 100;
  /** @param {string} percent */
  const toY = (percent) => top - ((top - bottom) * Number(percent)) / 100;
  /** @type {object[]} */
  const states = dots.map((_, place) => {
    const count = slots[`shown${place}`] === "hidden" ? 0 : 1;
    return {
      x: new Float64Array(count).fill(toX(slots[`x${place}`])),
      y: new Float64Array(count).fill(toY(slots[`y${place}`])),
    };
  });
  const cut = toX(slots.rule);
  if (rule) states.push({ x: Float64Array.of(cut, cut) });
  if (split) {
    const limits = split.sides.map((side) => (side === "below" ? Math.min : Math.max));
    states.push({ x: limits.map((limit) => Float64Array.from(split.x, (x) => limit(x, cut))) });
  }
  return states;
}
