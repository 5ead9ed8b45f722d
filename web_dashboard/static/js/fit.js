// Shrinks the text of [data-fit] until it fits its box.

/** @type {[number, string][]} */
const WHOLE_WORDS = [0.92, 0.84, 0.76, 0.68, 0.6].map((scale) => [scale, "normal"]);
/** @type {[number, string][]} */
const BROKEN_WORDS = [0.84, 0.76, 0.68, 0.6, 0.52, 0.44, 0.36].map((scale) => [scale, "anywhere"]);
const GLYPH_HEIGHT = 1.37; // A glyph's box is this many em tall, and may stick out of a tight line.

/**
 * Whether it is in a closed <details>. Measuring it would make the browser lay out what nobody sees.
 * @param {Element} element
 */
export const isFoldedAway = (element) => Boolean(element.closest("details:not([open]) > :not(summary)"));

/** @param {ParentNode} root */
export function fit(root) {
  const boxes = [...root.querySelectorAll("[data-fit]")].filter((box) => !isFoldedAway(box));
  // A box that fits is left as the hub drew it, so that morph.js can skip all that has not changed.
  for (const { style } of boxes) if (style.fontSize) Object.assign(style, { fontSize: "", overflowWrap: "" });
  let tight = boxes.filter(spills);
  const sizes = new Map(tight.map((box) => [box, parseFloat(getComputedStyle(box).fontSize)]));
  // All boxes take each step together, so that a step costs one layout.
  for (const [scale, overflowWrap] of [...WHOLE_WORDS, ...BROKEN_WORDS]) {
    for (const box of tight) {
      Object.assign(box.style, { fontSize: `${sizes.get(box) * scale}px`, overflowWrap });
    }
    tight = tight.filter(spills);
  }
}

/** @param {Element} box */
export function spills(box) {
  const { fontSize, lineHeight } = getComputedStyle(box);
  const overhang = Math.max(0, (parseFloat(fontSize) * GLYPH_HEIGHT - parseFloat(lineHeight)) / 2);
  return (
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + (overhang || 0) + 1
  );
}
