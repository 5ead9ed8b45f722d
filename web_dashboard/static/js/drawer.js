// The lobby's list and the menu are for buttons. A click on them opens the same things for a mouse.
// On a touch screen those lists work by themselves, and a touch on a player is for typing the name.

import { fillDrawer } from "./screen.js";

const OPENS_IT = ".set:not(.touch) :is(.lobby-picker, .menu-picker), .touch.lobby .place[data-player]";

document.addEventListener(
  "click",
  (click) => {
    /** @type {HTMLDetailsElement} */
    const drawer = document.querySelector(".drawer");
    if (click.target.closest(`.drawer, ${OPENS_IT}`)) fillDrawer();
    if (!drawer || click.target.closest(".drawer")) return;
    // A tap that shuts the drawer is not also meant for whatever lies beside it.
    if (drawer.open) click.stopPropagation();
    drawer.open = Boolean(click.target.closest(OPENS_IT)) && !click.target.closest(".place button");
    const animal = drawer.open && click.target.closest(".place")?.dataset.key;
    if (animal) drawer.querySelector(`[data-animal="${animal}"] input`)?.focus();
  },
  true,
);
