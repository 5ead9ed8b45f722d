// Tells a key that presses a button of the table from one that types, or works the page.

const WORKS_A_CONTROL = /^(Space|Enter|NumpadEnter|Arrow.+)$/;

/** @type {HTMLElement} */
let tabbedTo; // A control that was only clicked has the focus too, but nobody means to work it by key.

/** @param {KeyboardEvent} event */
export function forThePage({ code, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target.matches("input, select, textarea")) return true;
  return target === tabbedTo && WORKS_A_CONTROL.test(code);
}

addEventListener("keyup", ({ code, target }) => {
  if (code === "Tab" && target !== document.body) tabbedTo = target;
});
addEventListener("pointerdown", () => (tabbedTo = null));
