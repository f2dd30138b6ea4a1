/**
 * The style sheets that each document or shadow tree has been given.
 * @type {WeakMap<Node, Set<string>>}
 */
const sheetsIn = new WeakMap();

/**
 * Add a view's styles to the tree that it is in, unless another view has added the same.
 *
 * A browser matches every copy of a rule against every element, so with a copy for each view a
 * long notebook would spend most of its start on styles.
 * @param {HTMLElement} el
 * @param {string} sheet
 * @returns {() => void} stops watching for the view to be put into a tree
 */
export function addStyles(el, sheet) {
  const add = () => {
    if (!el.isConnected) return;
    const tree = el.getRootNode();
    const sheets = sheetsIn.get(tree) ?? new Set();
    if (sheets.has(sheet)) return;
    sheetsIn.set(tree, sheets.add(sheet));
    const style = Object.assign(document.createElement("style"), { textContent: sheet });
    // At the end of the body, it comes after the host's own sheets.
    (tree instanceof ShadowRoot ? tree : el.ownerDocument.body).append(style);
  };
  // A host may put the view into the page only later. This is told of that before it is painted.
  const watch = new ResizeObserver(add);
  watch.observe(el);
  add();
  return () => watch.disconnect();
}
