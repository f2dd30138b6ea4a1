import { sharedInPage } from "./channel.js";
import { newId } from "./outbox.js";
import { Player } from "./player.js";
import { Stills } from "./stills.js";
import { Table } from "./table.js";

/**
 * @typedef {object} WidgetModel the part of anywidget's model that is used here
 * @property {(name: string) => any} get
 * @property {(event: string, callback: (content: any) => void) => void} on
 * @property {(content: object) => void} send
 * @property {import("./marks.js").WidgetManager} [widget_manager]
 * @typedef {{ replace(markup: string): void }} Showing one place where the panel is on show
 * @typedef {{ number: number, packed: string }} PackedStills
 * @typedef {{ id?: string, revisions?: number[], error?: string, stills?: PackedStills }} Answer
 */

// The traits of PanelView that change. panel_view.py says what each holds.
const TRAITS = [
  "_build",
  "_fault",
  "_frame",
  "_is_asleep",
  "_is_hidden",
  "_markup",
  "_replaced",
  "_tables",
  "_wiring",
];
// An update that is due is asked for once the kernel has been silent for this long.
const SILENCE_MS = 700;

/**
 * Keeps one player in step with its widget in the kernel.
 *
 * Nothing here depends on which trait changed, or when. Every change leads to the same task: read
 * all the traits, unpack the tables, and hand everything to the player at once. Those tasks and
 * the kernel's answers take turns in one queue, so none can overtake another.
 */
export class KernelLink {
  /** @type {Set<Showing>} */
  showings = new Set();
  /**
   * The traits as the player last took them.
   * @type {Record<string, any>}
   */
  taken = {};
  /**
   * Settles once all that has arrived so far has been taken.
   * @type {Promise<void>}
   */
  queue = Promise.resolve();
  // Whether the panel was on show, and no longer is anywhere in this page.
  isOffShow = false;
  /**
   * Whether the player was last told to rest, or null if it must be told again.
   * @type {boolean | null}
   */
  toldToRest = null;
  isAskingForUpdate = false;
  timer = 0;

  /** @param {WidgetModel} model */
  constructor(model) {
    this.model = model;
    this.player = new Player(model.get("_wiring"), (message) => this.send(message));
    const { baseRate } = this.player.wiring;
    if (baseRate) this.player.stills = new Stills(baseRate, this.player);
    for (const trait of TRAITS) model.on(`change:${trait}`, () => this.inTurn(this.takeTraits));
    // A tab that the page has opened by itself must rest again, even if the trait ends as it began.
    model.on("change:_is_hidden", () => {
      this.toldToRest = null;
    });
    model.on("msg:custom", (answer) => this.inTurn(() => this.takeAnswer(answer)));
    this.inTurn(this.takeTraits);
  }

  /** @param {() => void | Promise<void>} task */
  inTurn(task) {
    this.queue = this.queue.then(task).catch((error) => {
      console.error(error);
      this.player.pageFault = `This view does not work here. Run its cell again. (${error})`;
      this.player.redraw();
    });
  }

  takeTraits = async () => {
    const traits = Object.fromEntries(TRAITS.map((name) => [name, this.model.get(name)]));
    const { player, taken } = this;
    if (TRAITS.every((name) => traits[name] === taken[name]) && this.toldToRest !== null) return;
    const hasNewTables = traits._build !== taken._build && traits._tables !== taken._tables;
    const tables = hasNewTables ? await Table.unpack(traits._tables) : null;

    this.taken = traits;
    player.drawOnceAfter(() => {
      Object.assign(player, { updateFault: traits._fault, replaced: traits._replaced });
      player.pageFault = "";
      if (traits._build !== taken._build) player.rewire(traits._wiring);
      if (tables) player.takeTables(tables);
      this.restOrWake();
      // A frame of another build shows that a message was lost, and would not fit these tables.
      const doesFrameFit = traits._frame.build === traits._build;
      if (doesFrameFit) player.takeFrame(traits._frame, !traits._is_hidden && !traits._is_asleep);
      if (traits._frame !== taken._frame) player.isMissingUpdate = !doesFrameFit;
      if (traits._markup !== taken._markup) {
        for (const showing of this.showings) showing.replace(traits._markup);
      }
    });
    player.stills?.want(traits._frame.stills);
    this.offerSlider();
    // Another page of the same notebook may have put the view to sleep.
    if (traits._is_asleep && this.showings.size) this.send({ action: "sleep", value: false });
    this.startWaiting();
  };

  /** If this is a slider of a base rate, have the panels that follow it get their stills. */
  offerSlider() {
    if (!this.player.wiring.setsBaseRate) return;
    const { channel } = this.player.controls[0];
    channel.sliders.add(this.player);
    channel.publish();
  }

  /** @param {Answer} answer */
  async takeAnswer({ id, revisions = [], error = "", stills }) {
    if (stills) await this.player.stills?.take(stills);
    this.player.actionFault = error;
    if (id) this.player.acknowledge({ id, revisions });
    this.player.redraw();
  }

  /** @param {object} message */
  send(message) {
    try {
      this.model.send(message);
    } catch (error) {
      // Hosts throw once the kernel has been restarted or shut down.
      console.warn(error);
      this.setCutOff(true);
    }
  }

  /** @param {boolean} isCutOff */
  setCutOff(isCutOff) {
    this.player.isCutOff = isCutOff;
    this.player.redraw();
  }

  /** Have the kernel send again whatever this page may have missed before it could listen. */
  askForUpdate() {
    this.isAskingForUpdate = true;
    this.player.ask({ id: newId(), action: "resend", value: this.model.get("_build") }, () => {
      this.isAskingForUpdate = false;
      this.startWaiting();
    });
  }

  /** Whether Python may be holding a change back, or a message from it is known to be lost. */
  get isUpdateDue() {
    const { _frame: frame, _build: build } = this.taken;
    return Boolean(frame?.isProvisional) || frame?.build !== build;
  }

  /** The panels of a page wait together, as a change need not give each of them a new frame. */
  startWaiting() {
    if (this.isUpdateDue) sharedInPage.prwidgetsUpdateDueAt = performance.now() + SILENCE_MS;
    this.watchForUpdate();
  }

  /** If an update is due and the kernel falls silent, say so and ask for it. */
  watchForUpdate() {
    clearTimeout(this.timer);
    if (!this.isUpdateDue) return;
    const wait = (sharedInPage.prwidgetsUpdateDueAt ?? 0) - performance.now();
    if (wait > 0) {
      this.timer = window.setTimeout(() => this.watchForUpdate(), wait);
      return;
    }
    // A heading or a row of tabs seldom changes, and a notice on each would bury the rest.
    this.player.isMissingUpdate ||= this.player.followsMoves;
    this.player.redraw();
    if (!this.isAskingForUpdate) this.askForUpdate();
  }

  /** @param {Showing} showing */
  show(showing) {
    this.showings.add(showing);
    if (this.isOffShow || this.taken._is_asleep) this.send({ action: "sleep", value: false });
    this.isOffShow = false;
    this.restOrWake();
    this.offerSlider();
  }

  /**
   * Running a cell again leaves its old views behind. They rest until they are shown again.
   * @param {Showing} showing
   */
  hide(showing) {
    this.showings.delete(showing);
    if (this.showings.size) return;
    this.isOffShow = true;
    this.send({ action: "sleep", value: true });
    this.restOrWake();
  }

  restOrWake() {
    const { _is_hidden: isHidden, _is_asleep: isAsleep } = this.taken;
    const shouldRest = Boolean(isHidden || isAsleep || this.isOffShow);
    if (shouldRest !== this.toldToRest) this.player.rest(shouldRest);
    this.toldToRest = shouldRest;
    if (this.showings.size && !isHidden) this.player.wakeEarly();
  }

  close() {
    clearTimeout(this.timer);
    this.player.stills?.leave();
    this.player.controls[0]?.channel.sliders.delete(this.player);
    this.player.leave();
  }
}
