// Python takes far longer to start than the rest of the page, so it gets a head start.
import { pyscript } from "./python/runtime.js";
import "./python/start.js";

const HEAD_START_MS = 600;
const timeUp = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
Promise.race([pyscript().catch(() => {}), timeUp]).then(() => import("./main.js"));
