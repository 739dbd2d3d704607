// Python takes far longer to start than the rest of the page, so it gets a head start, unless the
// link is so slow that the recorded first screen should come first.
import { byId, pause } from "./dom.js";
import { pyscript } from "./python/runtime.js";
import { isSlowLink } from "./python/start.js";

const HEAD_START_MS = 600;
if (isSlowLink) document.head.append(byId("first-screen", HTMLTemplateElement).content);
else await Promise.race([pyscript().catch(() => {}), pause(HEAD_START_MS)]);
import("./main.js");
