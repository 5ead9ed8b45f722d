import { showDing } from "./ding.js";
import { inHand, loaded, withGame } from "./games.js";
import { showPress } from "./holds.js";
import { carry } from "./post.js";
import { show } from "./screen.js";
import { seatThePlayers } from "./seat/keys.js";
import { overTheLine } from "./seat/protocol.js";
import { playCues, playDing, sayIfBlocked } from "./sound.js";
import { byTouch, followCursor } from "./touch.js";
import { announce } from "./voice.js";
import "./drawer.js";
import "./gamepad/buttons.js";
import "./panel.js";
import "./seating.js";

/** @param {string | null} player */
function animalOf(player) {
  const { players, animals } = document.querySelector(".set").dataset;
  return animals.split(" ")[JSON.parse(players).indexOf(player)];
}

carry(({ move }) => (move === "ring" ? inHand() : undefined));
loaded.then(() => withGame((game) => game.drawn?.([]))); // The first screen does not wait for the script.
show("tv", {
  ...overTheLine,
  touch: byTouch,
  drawn(added) {
    sayIfBlocked();
    playCues(added.map((element) => element.dataset.cue).filter(Boolean));
    announce();
    followCursor();
    withGame((game) => game.drawn?.(added));
    if (!byTouch) seatThePlayers();
  },
  ding({ place, player, quiet, again }) {
    if (quiet) return playCues(["tick"]);
    if (!again) playDing(place);
    showDing(place, animalOf(player));
  },
  press(press) {
    showPress(press, animalOf(press.player));
  },
});
