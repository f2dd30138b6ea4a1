/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {{ set_state(state: object): void }} MarkModel
 * @typedef {{ get_model(id: string): Promise<MarkModel> }} WidgetManager
 * @typedef {object} MarkPlan which of bqplot's marks follow the slider
 * @property {[number, number]} x the ends of the x axis
 * @property {[number, number]} y the ends of the y axis
 * @property {string[]} dots
 * @property {string | null} rule
 * @property {{ id: string, x: number[], sides: string[] } | null} split lines cut at the rule
 */

/**
 * Move a bqplot figure's marks from inside the browser, with no trip to the kernel.
 * @param {WidgetManager} manager
 * @param {MarkPlan} plan
 * @returns {Promise<(slots: Slots) => void>}
 */
export async function findMarks(manager, plan) {
  const dots = await Promise.all(plan.dots.map((id) => manager.get_model(id)));
  const rule = plan.rule && (await manager.get_model(plan.rule));
  const split = plan.split && { ...plan.split, model: await manager.get_model(plan.split.id) };
  /** @type {Map<MarkModel, string>} */
  const shown = new Map();

  /**
   * @param {MarkModel} mark
   * @param {string} key
   * @param {() => object} state
   */
  const update = (mark, key, state) => {
    // Unlike set(), set_state() does not send the change back to the kernel.
    if (shown.get(mark) !== key) mark.set_state(state());
    shown.set(mark, key);
  };
  /** @param {string} percent */
  const toX = (percent) => plan.x[0] + ((plan.x[1] - plan.x[0]) * Number(percent)) / 100;
  /** @param {string} percent from the top */
  const toY = (percent) => plan.y[1] - ((plan.y[1] - plan.y[0]) * Number(percent)) / 100;

  return (slots) => {
    dots.forEach((dot, place) => {
      const [x, y, visibility] = ["x", "y", "shown"].map((name) => slots[name + place]);
      const count = visibility === "hidden" ? 0 : 1;
      update(dot, `${x} ${y} ${count}`, () => ({
        x: new Float64Array(count).fill(toX(x)),
        y: new Float64Array(count).fill(toY(y)),
      }));
    });
    const cut = toX(slots.rule);
    if (rule) update(rule, slots.rule, () => ({ x: Float64Array.of(cut, cut) }));
    if (split) {
      update(split.model, slots.rule, () => ({
        x: split.sides.map((side) =>
          Float64Array.from(split.x, (x) => (side === "below" ? Math.min : Math.max)(x, cut)),
        ),
      }));
    }
  };
}
