import { markNames } from "./names.js";

markNames(document.body);
