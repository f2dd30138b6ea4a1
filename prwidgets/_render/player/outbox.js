// After this long without an answer, a message counts as lost and the next one may go.
const PATIENCE_MS = 2000;

/** Sends one message at a time and keeps only the latest waiting, so a slow kernel has no queue. */
export class Outbox {
  /** @type {((id: string) => void) | null} */
  waiting = null;
  /** @type {string | null} */
  unanswered = null;
  timer = 0;

  /** @param {(id: string) => void} send */
  post(send) {
    this.waiting = send;
    if (!this.timer) this.flush();
  }

  /**
   * @param {string} id
   * @returns {boolean} whether the kernel has now answered everything
   */
  acknowledge(id) {
    if (id !== this.unanswered) return false;
    this.unanswered = null;
    this.flush();
    return this.unanswered === null;
  }

  flush() {
    clearTimeout(this.timer);
    this.timer = 0;
    const send = this.waiting;
    if (!send) return;
    this.waiting = null;
    this.unanswered = Math.random().toString(36).slice(2);
    this.timer = window.setTimeout(() => this.flush(), PATIENCE_MS);
    send(this.unanswered);
  }
}
