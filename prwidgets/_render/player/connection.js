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
 * Keep a widget hearing its kernel, and tell the link once it no longer can.
 * @param {import("./link.js").WidgetModel} model
 * @param {import("./link.js").KernelLink} link
 * @returns {Promise<() => void>} stops watching
 */
export async function watchConnection(model, link) {
  const manager = model.widget_manager;
  /** @type {HostModel | undefined} */
  const widget = await manager?.get_model(model.get("_id")).catch(() => undefined);
  if (widget) await reviveIfGivenUp(widget);
  const followComm = () => {
    const isCutOff = widget?.comm_live === false;
    link.setCutOff(isCutOff);
    // From here on no message is missed. Earlier ones may have been, as during a reload.
    if (!isCutOff) link.askForUpdate();
  };
  widget?.on("comm_live_update", followComm);
  followComm();
  // JupyterLab tells its widgets of a restart, but not of a shutdown.
  const onShutdown = () => link.setCutOff(true);
  const kernel = manager?.kernel;
  kernel?.disposed?.connect(onShutdown);
  return () => kernel?.disposed?.disconnect(onShutdown);
}

/**
 * anywidget drops every message to a widget that took two seconds to start, as on a slow computer.
 * Such a widget gets its messages past anywidget.
 * @param {HostModel} widget
 */
async function reviveIfGivenUp(widget) {
  try {
    await widget._handle_comm_msg?.({ content: { data: { method: "none" } } });
  } catch {
    const hostClass = Object.getPrototypeOf(Object.getPrototypeOf(widget));
    widget.comm?.on_msg((message) => hostClass._handle_comm_msg.call(widget, message));
  }
}
