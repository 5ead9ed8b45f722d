import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

// The script imports by the hub's addresses, which Node does not know.
const shared = new URL("../../web_dashboard/static/", import.meta.url);
const source = readFileSync(new URL("../../hub/games/omelette/static/pan.js", import.meta.url), "utf8");
const { Pan } = await import(`data:text/javascript,${encodeURIComponent(source.replace('"/static/', `"${shared}`))}`);

const TILES = [["tomato", "basil"], ["cheese", "olive"], ["mushroom", "bacon"], ["pepper", "prawn"], ["onion", "broccoli"], ["chilli", "fish"]];

test("a pan that was never sent is flipped like a page, and judged by its first difference", () => {
  const order = ["olive", null, null, null, null, "tomato"];
  const pan = new Pan();
  pan.cook("1 35");
  pan.put(0, 0);
  pan.put(1, 5);
  assert.deepEqual(pan.judged(TILES, order), { served: ["olive", null, null, null, null, "basil"], difference: 5 });
  pan.turn(0);
  assert.deepEqual(pan.judged(TILES, order), { served: order, difference: -1 });
});
