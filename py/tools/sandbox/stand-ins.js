// The little that Pyodide needs of its surroundings. None of it reaches outside the context.

const BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const CHUNK = 8192; // bytes, as a call can take only so many arguments
const began = Date.now();

function refuse() {
  throw new Error("The sandbox does not allow this.");
}

// With these two, Pyodide takes this for a JavaScript shell, of which it asks the least.
globalThis.read = refuse;
globalThis.load = refuse;
// vendor-sandbox.js puts this in the place of each dynamic import.
globalThis.refuseImport = refuse;
globalThis.performance = { now: () => Date.now() - began };
globalThis.setTimeout = () => 0;

// In a shell, Pyodide gets random bytes by asking for a command's output in base 64.
globalThis.os = {
  system(_shell, [, command]) {
    const bytes = Number(/\d+/.exec(command)[0]);
    const randomDigit = () => BASE_64[Math.floor(Math.random() * 64)];
    const digits = Array.from({ length: Math.ceil((bytes * 4) / 3) }, randomDigit);
    return digits.join("").padEnd(Math.ceil(bytes / 3) * 4, "=");
  },
};

globalThis.TextDecoder = class {
  decode(bytes) {
    let text = "";
    for (let at = 0; at < bytes.length; at += CHUNK) {
      text += String.fromCharCode.apply(null, bytes.subarray(at, at + CHUNK));
    }
    return /[\x80-\xff]/.test(text) ? decodeURIComponent(escape(text)) : text;
  }
};

globalThis.TextEncoder = class {
  encode(text) {
    return Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
  }

  encodeInto(text, target) {
    const bytes = this.encode(text);
    target.set(bytes);
    return { written: bytes.length };
  }
};
