// The run as a GIF. It is encoded in a worker, which Cancel ends.
import { byId, download } from "../dom.js";
import { vendorUrl } from "../python/runtime.js";
import { stage } from "../stage/stage.js";
import { camera } from "./exports.js";

const MOST_FRAMES = 100;
const [SIDE, SECONDS, LAST_FRAME_MS] = [560, 10, 2000];

export async function downloadGif() {
  const drawStep = camera(SIDE);
  const { length } = stage;
  const { width, height } = drawStep(0).canvas;
  const frames = Math.min(length, MOST_FRAMES);
  const dialog = byId("gif", HTMLDialogElement);
  const bar = byId("gif-progress", HTMLProgressElement);
  Object.assign(bar, { value: 0, max: frames + 2 });
  const worker = new Worker(new URL("gif-worker.js", import.meta.url));
  dialog.onclose = () => worker.terminate();
  dialog.showModal();
  worker.onerror = () => dialog.close();
  worker.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) {
      download("maze.gif", data, "image/gif");
      return dialog.close();
    }
    const frame = bar.value++;
    if (frame > frames) return worker.postMessage({});
    const picture = drawStep(Math.round((frame * length) / frames));
    const pixels = picture.getImageData(0, 0, width, height).data;
    const delay = frame === frames ? LAST_FRAME_MS : Math.min(250, (SECONDS * 1000) / frames);
    worker.postMessage({ pixels, delay }, [pixels.buffer]);
  };
  worker.postMessage({ library: await vendorUrl("modern-gif", "dist/index.js"), width, height });
}
