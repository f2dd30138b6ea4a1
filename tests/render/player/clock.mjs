/** Give a test a clock of its own, which moves only when the returned function says so. */
export function stopTheClock({ mock }) {
  globalThis.window = globalThis;
  let now = 0;
  let timers = [];
  mock.method(performance, "now", () => now);
  mock.method(globalThis, "setTimeout", (run, wait) => {
    timers.push({ run, due: now + wait });
    return timers.at(-1);
  });
  mock.method(globalThis, "clearTimeout", (timer) => {
    timers = timers.filter((other) => other !== timer);
  });
  return (milliseconds) => {
    now += milliseconds;
    const due = timers.filter((timer) => timer.due <= now);
    timers = timers.filter((timer) => timer.due > now);
    for (const { run } of due) run();
  };
}
