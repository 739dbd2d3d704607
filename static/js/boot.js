// Python takes far longer to start than the rest of the page, so it gets a head start.
import { pause } from "./dom.js";
import { pyscript } from "./python/runtime.js";
import "./python/start.js";

const HEAD_START_MS = 600;
Promise.race([pyscript().catch(() => {}), pause(HEAD_START_MS)]).then(() => import("./main.js"));
