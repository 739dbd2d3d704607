// Answers each message to ask for the next frame, and an empty one with the finished GIF.
const scope = /** @type {any} */ (self);
/** @type {import("modern-gif").Encoder} */
let encoder;

self.onmessage = async ({ data: { library, width, height, pixels, delay } }) => {
  if (library) {
    scope.importScripts(library);
    encoder = new scope.modernGif.Encoder({ width, height, maxColors: 128 });
  } else if (pixels) await encoder.encode({ data: pixels, delay });
  scope.postMessage(library || pixels ? "next" : await encoder.flush());
};
