import { all } from "../slots.js";

/**
 * Show a list a page at a time. On paper, and with scripts off, all of it shows.
 * @param {HTMLElement} toolbar
 */
export function wirePaging(toolbar) {
  const items = all(/** @type {HTMLElement} */ (toolbar.closest(".prw")), "[data-item]");
  const size = Number(toolbar.dataset.pageSize);
  if (items.length <= size) return;
  const [extent, controls] = all(toolbar, ":scope > *");
  const [previous, next] = all(controls, "button");
  const search = controls.querySelector("input");
  const whole = extent.textContent ?? "";
  const [, held, total, noun] = whole.match(/^1 to (\S+) of (\S+) (.*)$/s) ?? [];
  const lack = held === total ? "" : `. This page holds the first ${held}`;
  let page = 0;

  const show = () => {
    const wanted = search?.value.trim().toLowerCase() ?? "";
    const found = items.filter((item) => nameOf(item).toLowerCase().includes(wanted));
    const onPage = found.slice(page * size, (page + 1) * size);
    for (const item of items) item.dataset.shown = String(onPage.includes(item));
    const last = page * size + onPage.length;
    const span = onPage.length ? `${page * size + 1} to ${last}` : "0";
    const among = wanted ? `${found.length} that match` : `${total} ${noun}`;
    extent.textContent = `${span} of ${among}${lack}`;
    previous.ariaDisabled = String(page === 0);
    next.ariaDisabled = String(last === found.length);
  };
  for (const [button, turn] of /** @type {const} */ ([
    [previous, -1],
    [next, 1],
  ])) {
    button.addEventListener("click", () => {
      if (button.ariaDisabled !== "true") page += turn;
      show();
    });
  }
  search?.addEventListener("input", () => {
    page = 0;
    show();
  });
  window.addEventListener("beforeprint", () => {
    extent.textContent = whole;
  });
  window.addEventListener("afterprint", show);
  delete controls.dataset.shown;
  show();
}

/** @param {HTMLElement} item */
function nameOf(item) {
  const link = item.querySelector("[role=rowheader] .prw-link");
  return link?.lastChild?.textContent ?? item.getAttribute("aria-label") ?? "";
}
