import { ControlChannel, ModelChannel, joinChannel, sharedInPage } from "./channel.js";
import { Control } from "./control.js";
import { newId } from "./outbox.js";
import { addedUp, pooled } from "./sums.js";

/**
 * @typedef {import("./slots.js").Slots} Slots
 * @typedef {{ channel: string, stops: string, family?: string }} ControlIds
 * @typedef {object} Wiring
 * @property {string} model the id of the model's channel
 * @property {ControlIds[]} controls those that the panel follows
 * @property {string[]} awaited the channels whose moves put the panel out of date
 * @property {boolean} hasDependentTables
 * @property {string | null} [baseRate] the channel of a base rate that changes the panel
 * @property {boolean} [setsBaseRate] whether its one control is a base rate
 * @property {boolean} [needsKernel] whether only a kernel can follow the panel's controls
 * @property {boolean} [areOrdered] whether no control may pass the one after it
 * @property {boolean} [areNumbered] whether the slots of each control end in its index
 * @property {ControlIds | null} [leader] a control that sets all these, and may be one of them
 * @property {import("./sums.js").Pool | null} [pool]
 * @property {Record<string, string>} [sums] the slots to add up, and how each is written
 * @typedef {object} ExactFrame
 * @property {Slots} slots
 * @property {string[]} positions where each control is
 * @property {number[]} [revisions] how often Python has set each
 * @property {number} [build] that of the markup and the tables which it belongs to
 * @property {number} [stills] the number of the stills that are true of it
 * @property {boolean} [isProvisional] whether Python may hold the next changes back for a while
 */

/** Decides what one panel shows: the frame of a move under way, or else the kernel's. */
export class Player {
  /**
   * The slots as the kernel last filled them.
   * @type {Slots}
   */
  exact = {};
  /**
   * Slots that the page itself decides.
   * @type {Slots}
   */
  own = {};
  /**
   * What draws the panel, wherever it is on show.
   * @type {Set<() => void>}
   */
  screens = new Set();
  /**
   * What to do when the kernel answers each message, by the message's id.
   * @type {Map<string, () => void>}
   */
  asked = new Map();
  // Whether the panel is behind another tab, or in no output of this page.
  isResting = false;
  restedAt = 0;
  // Whether it has missed a change while it rested that no table of its own can make up for.
  isBehind = false;
  // Whether the kernel owes it an update, because a cell is still running or a message was lost.
  isMissingUpdate = false;
  // Why the kernel could not update the panel, why it could not do what it was last asked, and why
  // the page could not take what it sent.
  updateFault = "";
  actionFault = "";
  pageFault = "";
  // What to say if the user's variable now holds another model.
  replaced = "";
  // Whether the kernel has stopped or restarted since the panel was made.
  isCutOff = false;
  // The id of the latest press of a button, until the kernel answers it.
  unansweredPress = "";
  isDrawingHeld = false;
  hasLeft = false;
  /**
   * Screens keep this very array, so new wiring changes it in place.
   * @type {Control[]}
   */
  controls = [];
  /** @type {[ControlChannel, () => void][]} */
  awaited = [];
  /** @type {import("./table.js").Table[]} */
  tables = [];
  /**
   * Only a live panel that depends on a base rate has these.
   * @type {import("./stills.js").Stills | null}
   */
  stills = null;

  /**
   * @param {Wiring} wiring
   * @param {(message: object) => void} send to the kernel
   * @param {typeof Control} ControlClass
   */
  constructor(wiring, send, ControlClass = Control) {
    this.send = send;
    this.ControlClass = ControlClass;
    this.wiring = wiring;
    const [modelChannel, leaveModel] = joinChannel(ModelChannel, wiring.model, () => this.redraw());
    this.modelChannel = modelChannel;
    this.leaveModel = leaveModel;
    this.rewire(wiring);
  }

  /**
   * Follow other controls, as a list does when it turns a page.
   * @param {Wiring} wiring
   */
  rewire(wiring) {
    const [redraw, ask] = [() => this.redraw(), this.ask.bind(this)];
    // The new channels are joined before the old are left, so that one in both keeps its move.
    const controls = wiring.controls.map((ids) => new this.ControlClass(ids, redraw, ask));
    const awaited = wiring.awaited.map((id) => joinChannel(ControlChannel, id, redraw));
    const own = controls.find(({ channelId }) => channelId === wiring.leader?.channel);
    const leader = own ?? (wiring.leader ? new this.ControlClass(wiring.leader, redraw, ask) : own);
    this.leaveControls();
    for (const [index, control] of controls.entries()) {
      const [below, above] = [controls[index - 1], controls[index + 1]];
      if (wiring.areOrdered) control.neighbours = { below, above };
      if (wiring.areNumbered) control.positionSlot = `position${index}`;
      if (control === leader) control.isLeader = true;
      else control.leader = leader;
      control.table = this.tables[index] ?? control.table;
    }
    this.controls.splice(0, this.controls.length, ...controls);
    [this.wiring, this.awaited] = [wiring, awaited];
  }

  leaveControls() {
    for (const control of this.controls) {
      control.leave();
      control.leader?.leave();
    }
    for (const [, leave] of this.awaited) leave();
  }

  leave() {
    this.hasLeft = true;
    this.leaveModel();
    this.leaveControls();
    // A closed widget gets no answers, and the other panels must not wait for one.
    for (const id of [...this.asked.keys()]) this.acknowledge({ id, revisions: [] });
  }

  /** @param {import("./table.js").Table[]} tables one for each control */
  takeTables(tables) {
    if (this.tables.length) sharedInPage.prwidgetsRebuiltAt = performance.now();
    this.tables = tables;
    for (const [index, control] of this.controls.entries()) {
      control.table = tables[index] ?? control.table;
    }
    this.redraw();
  }

  /**
   * @param {ExactFrame} frame
   * @param {boolean} isLatest false if the kernel has stopped updating the panel while it rests
   */
  takeFrame({ slots, positions, revisions = [] }, isLatest = true) {
    this.exact = slots;
    for (const [index, control] of this.controls.entries()) {
      control.exactPosition = positions[index];
      if (isLatest && control.channel.position !== positions[index]) {
        Object.assign(control.channel, {
          position: positions[index],
          changedAt: performance.now(),
        });
      }
    }
    this.hear(revisions);
    this.redraw();
  }

  /** @param {boolean} isResting as the kernel has it. A panel that wakes gets a new frame. */
  rest(isResting) {
    if (isResting && !this.isResting) this.restedAt = performance.now();
    [this.isResting, this.isBehind] = [isResting, false];
    for (const control of this.controls) control.missed = null;
    this.redraw();
  }

  /** Come back on show before the kernel knows. */
  wakeEarly() {
    if (!this.isResting) return;
    const leaders = this.controls.flatMap(({ leader }) => leader?.channel ?? []);
    const changes = [...leaders, ...this.awaited.map(([each]) => each)].map((c) => c.changedAt);
    this.isBehind = Math.max(sharedInPage.prwidgetsRebuiltAt ?? 0, ...changes) > this.restedAt;
    this.isResting = false;
    for (const control of this.controls) control.catchUp();
    this.redraw();
  }

  /** @param {number[]} revisions one for each control */
  hear(revisions) {
    for (const [index, revision] of revisions.entries())
      this.controls[index]?.channel.hear(revision);
  }

  /** @returns {Slots} */
  get slots() {
    // The tables of a panel that the kernel could not update may be wrong too.
    const moving = this.updateFault ? [] : this.controls.filter(({ move }) => move);
    // Where two controls fill one slot, such as the narration, the latest to move has its say.
    moving.sort((a, b) => a.mover.channel.movedAt - b.mover.channel.movedAt);
    const slots = Object.assign({}, this.exact, ...moving.map((each) => each.playedSlots));
    const { sums = {}, pool } = moving.length ? this.wiring : {};
    return Object.assign(slots, addedUp(sums, slots), pool && pooled(pool, slots), this.own);
  }

  /** The moves that the kernel has not yet caught up with. */
  get moves() {
    return this.controls.flatMap(({ move }) => move ?? []);
  }

  /** Whether only the kernel can count at the present positions, because no table holds them. */
  get isWaiting() {
    return (
      this.isBehind ||
      this.isMissingUpdate ||
      Boolean(this.stills?.isWaiting) ||
      this.controls.some(({ move, stop }) => move && stop === null) ||
      this.awaited.some(([channel]) => channel.move) ||
      (this.wiring.hasDependentTables && this.moves.length > 1)
    );
  }

  /** Whether a move of some control can change the panel. */
  get followsMoves() {
    return this.controls.length + this.awaited.length > 0;
  }

  /** Whether anything would follow if one of the panel's controls were moved. */
  get canMove() {
    return !this.pageFault && !(this.isCutOff && this.wiring.needsKernel);
  }

  redraw() {
    if (!this.isResting && !this.isDrawingHeld) for (const screen of this.screens) screen();
  }

  /**
   * Make several changes, of which no screen sees one without the others.
   * @param {() => void} change
   */
  drawOnceAfter(change) {
    this.isDrawingHeld = true;
    try {
      change();
    } finally {
      this.isDrawingHeld = false;
    }
    this.redraw();
  }

  /**
   * @param {{ id: string, action: string, value: unknown }} message
   * @param {() => void} onAnswer called once the kernel has dealt with it
   */
  ask(message, onAnswer) {
    if (this.hasLeft) return onAnswer();
    this.asked.set(message.id, onAnswer);
    this.send(message);
  }

  /**
   * Pass on the press of a button.
   * @param {{ action: string, value: unknown }} message
   * @param {() => void} [onAnswer]
   */
  press(message, onAnswer) {
    const id = newId();
    this.unansweredPress = id;
    this.ask({ id, ...message }, () => {
      if (this.unansweredPress === id) this.unansweredPress = "";
      onAnswer?.();
    });
    this.redraw();
  }

  /** @param {{ id: string, revisions: number[] }} answer */
  acknowledge({ id, revisions }) {
    this.hear(revisions);
    this.asked.get(id)?.();
    this.asked.delete(id);
  }

  /**
   * With no kernel, a table is true only while the other controls are where they were saved. So
   * moving one control puts the others back.
   */
  moveOneAtATime() {
    for (const { channel } of this.controls) {
      channel.listeners.add(() => {
        if (!channel.move) return;
        for (const other of this.controls) {
          if (other.channel !== channel && other.channel.move) other.channel.settle();
        }
      });
    }
  }
}
