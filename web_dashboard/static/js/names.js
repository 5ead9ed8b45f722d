// Marks the players' names wherever they stand, so that a browser's translator leaves Rose as Rose.
// The hub only lists them, in templates/names.html. So no template, and no game's, has to mark any.

const NO_LETTER = String.raw`[^\p{L}\p{M}\p{N}]`;

/** @type {string[]} */
let names = [];
/** @type {RegExp | null} */
let pattern = null;

/**
 * Call it once on each piece of HTML or text, before that is shown.
 * @param {ParentNode} root
 */
export function markNames(root) {
  learn(root.querySelector("[data-names]"));
  if (!pattern) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) if (pattern.test(text.data)) mark(text);
}

/** @param {HTMLElement | null} list */
function learn(list) {
  if (!list) return;
  /** @type {string[]} */
  const listed = JSON.parse(list.dataset.names);
  // The log still names those who have left. The start of a name was only somebody typing it.
  const left = names.filter((name) => !listed.some((one) => one.startsWith(name)));
  names = [...new Set([...listed, ...left])].sort((one, other) => other.length - one.length);
  const any = names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  // German adds an s for "Rose's".
  pattern = any ? new RegExp(`(^|${NO_LETTER})(${any})(?=s?(?:$|${NO_LETTER}))`, "u") : null;
}

/** @param {Text} text */
function mark(text) {
  const parent = text.parentElement;
  const alone = parent?.childNodes.length === 1 && names.includes(text.data.trim());
  if (alone || parent?.matches("option, svg *")) return parent.setAttribute("translate", "no");
  // One element round the whole text keeps it one item of a flex box or a grid.
  const sentence = document.createElement("with-names");
  text.data.split(pattern).forEach((part, at) => {
    const isName = at % 3 === 2;
    sentence.append(isName ? Object.assign(document.createElement("bdi"), { textContent: part }) : part);
  });
  for (const name of sentence.children) name.setAttribute("translate", "no");
  sentence.normalize();
  text.replaceWith(sentence);
}
