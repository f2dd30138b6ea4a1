/**
 * @typedef {object} HostModel the host's own model of a widget. Only Jupyter's has all of this.
 * @property {boolean} [comm_live]
 * @property {{ on_msg(handle: (message: object) => unknown): void }} [comm]
 * @property {(message: object) => Promise<void>} [_handle_comm_msg]
 * @property {(event: string, callback: () => void) => void} on
 * @typedef {{ connect(callback: () => void): void, disconnect(callback: () => void): void }} Signal
 * @typedef {{ disposed?: Signal }} Kernel
 */

/**
 * Keep a widget hearing its kernel, and tell the player once it no longer can.
 * @param {HostModel} widget
 * @param {Kernel | undefined} kernel
 * @param {import("./player.js").Player} player
 * @returns {() => void} stops watching
 */
export function watchConnection(widget, kernel, player) {
  /** @param {boolean} isCutOff */
  const report = (isCutOff) => {
    player.isCutOff = isCutOff;
    player.redraw();
  };
  const followComm = () => report(widget.comm_live === false);
  widget.on("comm_live_update", followComm);
  followComm();
  // JupyterLab tells its widgets of a restart, but not of a shutdown.
  const onShutdown = () => report(true);
  kernel?.disposed?.connect(onShutdown);
  reviveIfGivenUp(widget, player);
  return () => kernel?.disposed?.disconnect(onShutdown);
}

/**
 * anywidget drops every message to a widget that took two seconds to start, as on a slow computer.
 * Such a widget gets its messages past anywidget, and asks again for what it has missed.
 * @param {HostModel} widget
 * @param {import("./player.js").Player} player
 */
function reviveIfGivenUp(widget, player) {
  widget._handle_comm_msg?.({ content: { data: { method: "none" } } }).catch(() => {
    const hostClass = Object.getPrototypeOf(Object.getPrototypeOf(widget));
    widget.comm?.on_msg((message) => hostClass._handle_comm_msg.call(widget, message));
    player.send({ action: "resend", value: null });
  });
}
