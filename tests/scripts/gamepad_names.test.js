import assert from "node:assert/strict";
import { test } from "node:test";

import { Names } from "../../web_dashboard/static/js/gamepad/names.js";

const PAD = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)";
const [ANA, BEN] = [`${PAD} #1:`, `${PAD} #2:`];

/** A page's names. Pages that share `stored` are one tab, reloaded. */
function open(taught, stored = {}) {
  const memory = { read: () => structuredClone(stored.value), write: (value) => (stored.value = structuredClone(value)) };
  return Object.assign(new Names(memory), { taught, inUse: taught });
}

function plug(names, indexes, id = PAD) {
  for (const index of indexes) names.meet({ index, id });
  names.settle();
}

function bothKnown(stored) {
  const names = open([ANA, BEN], stored);
  plug(names, [0, 1]);
  names.answer([0]);
  names.settle();
  return names;
}

test("a pad with a new battery gets its name back at any index", () => {
  const names = bothKnown();
  names.forget(0, true);
  plug(names, [3]);
  assert.deepEqual([names.of(3), names.of(1), names.wanted], [ANA, BEN, undefined]);
});

test("a pad keeps its name through a reload, though the one before it is off", () => {
  const stored = {};
  bothKnown(stored).forget(0, true);
  const names = open([ANA, BEN], stored);
  plug(names, [1]);
  assert.deepEqual([names.of(1), names.wanted], [BEN, undefined]);
});

test("pads keep their names while the tab is hidden", () => {
  const names = bothKnown();
  for (const index of [0, 1]) names.forget(index, false);
  plug(names, [1, 0]);
  assert.deepEqual([names.of(0), names.of(1)], [ANA, BEN]);
});

test("pads of one make that were both off are told apart by a press, and not by their order", () => {
  const names = bothKnown();
  for (const index of [0, 1]) names.forget(index, true);
  plug(names, [0, 1]);
  assert.deepEqual([names.all, names.wanted], [[], ANA]);
  assert.ok(names.answer([1]));
  names.settle();
  assert.deepEqual([names.of(0), names.of(1), names.wanted], [BEN, ANA, undefined]);
});

test("nobody is asked about pads that no player has", () => {
  const names = Object.assign(open([ANA, BEN]), { inUse: [] });
  plug(names, [0, 1]);
  assert.deepEqual(names.all, [ANA, BEN]);
});

test("a pad that came back before it had gone gets its name with its first press", () => {
  const names = open([ANA]);
  plug(names, [0, 1]);
  names.forget(0, true);
  assert.ok(names.answer([1]));
  assert.equal(names.of(1), ANA);
});

test("another browser's name for a pad will do, unless a pad has the very name", () => {
  const [other, both] = [open([ANA]), open([ANA])];
  plug(other, [0], "54c-9cc-Wireless Controller");
  both.meet({ index: 0, id: "Copy (Vendor: 054c Product: 09cc)" });
  plug(both, [1]);
  assert.deepEqual([other.of(0), both.of(1)], [ANA, ANA]);
});
