// Groups share one threshold, but each has stops of its own, and so a channel of its own.

/** @typedef {import("../control.js").Control} Control */

/** @type {Map<string, Control[]>} */
const families = new Map();
let isLeading = false;

/**
 * Have a control go to its nearest stop whenever another of its family moves.
 * @param {string} id
 * @param {Control} control
 */
export function joinFamily(id, control) {
  const family = families.get(id) ?? [];
  if (!control.table.stops.length || family.some((c) => c.channel === control.channel)) return;
  families.set(id, family);
  family.push(control);
  lead(family[0], [control]);
  control.channel.listeners.add(() => lead(control, family));
}

/**
 * @param {Control} leader
 * @param {Control[]} family
 */
function lead(leader, family) {
  if (isLeading) return;
  isLeading = true;
  for (const control of family.filter((each) => each !== leader)) {
    if (leader.channel.move) control.goToTyped(leader.channel.move.text);
    else control.channel.settle();
  }
  isLeading = false;
}
