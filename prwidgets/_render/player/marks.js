/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {object} WidgetManager
 * @property {(id: string) => Promise<any>} get_model
 * @property {import("./connection.js").Kernel} [kernel]
 * @typedef {{ x: number[], y: number[], side: string }} CutLine an outline of bars
 * @typedef {object} MarkPlan which of bqplot's marks follow a control
 * @property {string} figure
 * @property {[number, number]} x the ends of the x axis
 * @property {[number, number]} y the ends of the y axis
 * @property {string[]} dots
 * @property {string[]} cursors
 * @property {{ id: string, lines: CutLine[] } | null} cut lines that show on one side of a cut
 * @property {string[]} byKernel marks that only the kernel can move
 */

// A move counts as over once the marks have been still for this long.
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
  // The order is that of markStates, with the kernel's marks last.
  const ids = [...plan.dots, ...plan.cursors, ...(plan.cut ? [plan.cut.id] : []), ...plan.byKernel];
  const marks = await Promise.all(ids.map((id) => manager.get_model(id)));
  const followed = followedSlots(plan);
  let [lastPose, timer] = ["", 0];

  const placeMarks = () => {
    // Unlike set(), set_state() does not send the change back to the kernel.
    for (const [index, state] of markStates(plan, player.slots).entries()) {
      marks[index].set_state(state);
    }
  };
  /** @param {boolean} isMoving */
  const useStandIns = (isMoving) => {
    const areInUse = "stand_in" in player.own;
    if (isMoving === areInUse) return;
    player.own = isMoving ? { stand_in: "inline" } : {};
    for (const mark of marks) mark.set_state({ visible: !isMoving });
    player.redraw();
  };
  const follow = () => {
    const slots = player.slots;
    const pose = followed.map((name) => slots[name]).join();
    if (pose === lastPose) return;
    const isFirstPose = lastPose === "";
    lastPose = pose;
    // If this function is the only screen, the figure is on show without the stand-ins' panel.
    if (isFirstPose || player.screens.size === 1) return placeMarks();
    useStandIns(true);
    clearTimeout(timer);
    timer = window.setTimeout(rest, REST_MS);
  };
  const rest = () => {
    if (plan.byKernel.length && player.moves.length) {
      // The kernel has yet to move its marks, so the stand-ins stay a while longer.
      timer = window.setTimeout(rest, REST_MS);
      return;
    }
    placeMarks();
    timer = window.setTimeout(() => useStandIns(false), REDRAW_MS);
  };
  player.screens.add(follow);
  follow();
  return () => {
    clearTimeout(timer);
    player.screens.delete(follow);
    // The next plan may use the same marks.
    if ("stand_in" in player.own) for (const mark of marks) mark.set_state({ visible: true });
    player.own = {};
    player.redraw();
  };
}

/**
 * Name the slots whose change moves a mark.
 * @param {MarkPlan} plan
 */
function followedSlots({ dots, cursors, cut, byKernel }) {
  return [
    ...dots.flatMap((_, index) => [`x${index}`, `y${index}`, `shown${index}`]),
    ...cursors.flatMap((_, index) => [`cursor${index}`, `cursor_shown${index}`]),
    ...(cut?.lines ?? []).map((_, index) => `cut${index}`),
    ...(byKernel.length ? ["position"] : []),
  ];
}

/**
 * Turn a frame's percentages into the data of the dots, the cursors and the cut lines.
 * @param {MarkPlan} plan
 * @param {Slots} slots
 * @returns {object[]}
 */
export function markStates({ x: [left, right], y: [bottom, top], dots, cursors, cut }, slots) {
  /** @param {string} percent */
  const toX = (percent) => left + ((right - left) * Number(percent)) / 100;
  /** @param {string} percent */
  const toY = (percent) => top - ((top - bottom) * Number(percent)) / 100;
  /** @type {object[]} */
  const states = dots.map((_, index) => {
    const count = slots[`shown${index}`] === "hidden" ? 0 : 1;
    return {
      x: new Float64Array(count).fill(toX(slots[`x${index}`])),
      y: new Float64Array(count).fill(toY(slots[`y${index}`])),
    };
  });
  for (const index of cursors.keys()) {
    const isHidden = slots[`cursor_shown${index}`] === "hidden";
    const x = isHidden ? Number.NaN : toX(slots[`cursor${index}`]);
    states.push({ x: Float64Array.of(x, x) });
  }
  if (cut) {
    const lines = cut.lines.map((line, index) => cutAt(line, toX(slots[`cut${index}`])));
    states.push({ x: lines.map(({ x }) => x), y: lines.map(({ y }) => y) });
  }
  return states;
}

/**
 * Fold the points beyond a cut onto it, as Line.cut_at does in Python.
 * @param {CutLine} line
 * @param {number} cut
 */
function cutAt({ x, y, side }, cut) {
  const isBeyond = x.map((at) => (side === "below" ? at >= cut : at <= cut));
  const inwards = side === "below" ? -1 : 1;
  /** @param {number} index */
  const isFlat = (index) => isBeyond[index] && (isBeyond[index + inwards] ?? true);
  return {
    x: Float64Array.from(x, (at, index) => (isBeyond[index] ? cut : at)),
    y: Float64Array.from(y, (height, index) => (isFlat(index) ? 0 : height)),
  };
}
