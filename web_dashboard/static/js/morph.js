// Makes the page match new HTML while keeping its elements, and so their focus and animations.

import { markNames } from "./names.js";

// These belong to the scripts and the user, not to the hub.
const LOCAL = new Set(["style", "open", "data-down", "data-typed"]);
const FIELDS = "input, select";

/**
 * Returns the elements that are new.
 * @param {Element} root
 * @param {string} html
 */
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  markNames(template.content);
  const wanted = template.content.querySelectorAll("*");
  morphChildren(root, template.content);
  return [...wanted].filter((element) => element.isConnected);
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? ""}` : node.nodeName;
}

/**
 * @param {Element} parent
 * @param {ParentNode} model
 */
function morphChildren(parent, model) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    if (spare.has(key)) spare.get(key).push(node);
    else spare.set(key, [node]);
  }
  const children = [...model.childNodes].map((wanted) => {
    const kept = spare.get(identity(wanted))?.shift();
    if (kept) morphNode(kept, wanted);
    return kept ?? wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  arrange(parent, children);
}

// Moving an element restarts its animations and takes its focus, so the text between is moved instead.
/**
 * @param {Element} parent
 * @param {ChildNode[]} children
 */
function arrange(parent, children) {
  let next = parent.firstElementChild;
  for (const child of children.filter((node) => node instanceof Element)) {
    if (child === next) next = next.nextElementSibling;
    else if (child.isConnected && parent.moveBefore) parent.moveBefore(child, next);
    else parent.insertBefore(child, next);
  }
  children.forEach((child, index) => {
    if (child instanceof Element) return;
    const place = index ? children[index - 1].nextSibling : parent.firstChild;
    if (child !== place) parent.insertBefore(child, place);
  });
}

/**
 * @param {any} node An element, a text or a comment.
 * @param {any} model Of the same kind.
 */
function morphNode(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  // A field's value is no part of its HTML, so a part that has one is always looked through.
  if (node.isEqualNode(model) && !node.matches(FIELDS) && !node.querySelector(FIELDS)) return;
  const value = model.value;
  for (const name of node.getAttributeNames()) {
    if (!LOCAL.has(name) && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name);
    if (!LOCAL.has(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model);
  if (node.matches(FIELDS) && !("typed" in node.dataset) && node.value !== value) {
    node.value = value;
  }
}

// What someone is typing stays until whoever saves it takes this mark off.
document.addEventListener("input", ({ target }) => {
  if (target.matches("input")) target.dataset.typed = "";
});
