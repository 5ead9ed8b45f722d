// A lone cook who has no phone cooks on the TV's page, in the same way.

export { drawn, pressed } from "./phone.js";
