// List the text under an element that overlaps other text, is cut off, or breaks inside a word.
(scope) => {
  const faults = [];
  const isOnPaper = matchMedia("print").matches;
  const label = (node) => JSON.stringify(node.textContent.trim().slice(0, 40));
  const rectsOf = (node, start = 0, end = node.length) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0.5);
  };
  const sticksOut = (rect, box) => rect.left < box.left - 1.5 || rect.right > box.right + 1.5;
  const isHidden = (element) => {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return true;
    for (let each = element; each !== scope; each = each.parentElement) {
      if (getComputedStyle(each).clipPath === "inset(50%)") return true;
    }
    return element.closest("option, style, script, noscript");
  };

  const texts = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || isHidden(element)) continue;
    const scroller = isOnPaper ? null : element.closest(".prw-scroll");
    const window = scroller?.getBoundingClientRect();
    const rects = rectsOf(node);
    const holders = [
      element.closest("td, th, [role=cell], button, .prw-cell, .prw-card, .prw-region, .bqplot"),
      scroller ? null : element.closest(".prw-view"),
      scroller ? null : scope,
    ];
    for (const holder of holders.filter(Boolean)) {
      const box = holder.getBoundingClientRect();
      if (rects.some((rect) => sticksOut(rect, box))) {
        faults.push(`${label(node)} sticks out of ${holder.className || holder.tagName}`);
      }
    }
    const style = getComputedStyle(element);
    if (style.textOverflow === "ellipsis" && element.scrollWidth > element.clientWidth) {
      faults.push(`${label(node)} is cut short`);
    }
    if (!element.closest("code")) {
      for (const { 0: word, index } of node.data.matchAll(/[\p{L}\d.,]{2,20}/gu)) {
        if (rectsOf(node, index, index + word.length).length > 1) faults.push(`"${word}" is broken`);
      }
    }
    const inSight = rects.filter((rect) => !window || !sticksOut(rect, window));
    texts.push(...inSight.map((rect) => ({ node, rect })));
  }

  // A line's box is taller than its letters, so the boxes of two lines may touch.
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3.5 * Number(a.height > a.width) + 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.35 * Math.min(a.height, b.height);
  for (const [index, a] of texts.entries()) {
    for (const b of texts.slice(index + 1)) {
      if (a.node !== b.node && overlap(a.rect, b.rect)) {
        faults.push(`${label(a.node)} overlaps ${label(b.node)}`);
      }
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const field of scope.querySelectorAll("[role=spinbutton], select")) {
    if (isHidden(field)) continue;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(field);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const text = field.selectedOptions?.[0].text ?? field.value;
    const isCut = field.selectedOptions
      ? pen.measureText(text).width > field.clientWidth - 20
      : field.scrollWidth > field.clientWidth + 1;
    if (isCut || sticksOut(field.getBoundingClientRect(), scope.getBoundingClientRect())) {
      faults.push(`the field with "${text}" is cut off`);
    }
  }
  return [...new Set(faults)];
}
