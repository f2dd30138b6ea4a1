// After this long without an answer, a message counts as lost and the next one may go.
const PATIENCE_MS = 2000;

/** Give an id by which the kernel's answer to a message is known. */
export function newId() {
  return Math.random().toString(36).slice(2);
}

/** Sends one message at a time and keeps only the latest waiting, so a slow kernel has no queue. */
export class Outbox {
  /** @type {((id: string) => void) | null} */
  waiting = null;
  /** @type {string | null} */
  unanswered = null;
  sentAt = Number.NEGATIVE_INFINITY;
  spacing = 0;
  timer = 0;

  /**
   * @param {(id: string) => void} send
   * @param {number} spacing the least time since the last message, in milliseconds
   */
  post(send, spacing = 0) {
    this.waiting = send;
    this.spacing = spacing;
    this.sendWhenDue();
  }

  /**
   * @param {string} id
   * @returns {boolean} whether the kernel has now answered everything
   */
  acknowledge(id) {
    if (id !== this.unanswered) return false;
    this.unanswered = null;
    const isDone = !this.waiting;
    this.sendWhenDue();
    return isDone;
  }

  flush() {
    this.sentAt = Number.NEGATIVE_INFINITY;
    this.sendWhenDue();
  }

  sendWhenDue() {
    clearTimeout(this.timer);
    const send = this.waiting;
    if (!send) return;
    const wait = this.sentAt + (this.unanswered ? PATIENCE_MS : this.spacing) - performance.now();
    if (wait > 0) {
      this.timer = window.setTimeout(() => this.sendWhenDue(), wait);
      return;
    }
    this.waiting = null;
    this.unanswered = newId();
    this.sentAt = performance.now();
    send(this.unanswered);
  }
}
