// The canvas takes its colours from the style sheet.

const NAMES = /** @type {const} */ ([
  "card",
  "floor",
  "wall",
  "ink",
  "soft",
  "line",
  "thread",
  "path",
  "dead",
  "frontier",
  "frontier-back",
  "terrain",
  "bad",
  "focus",
]);

/** @typedef {Record<(typeof NAMES)[number] | "font", string>} Palette */

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const colours = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return /** @type {Palette} */ ({ ...Object.fromEntries(colours), font: style.fontFamily });
}

/**
 * Two #rrggbb colours mixed, as another.
 * @param {string} base
 * @param {string} tint
 * @param {number} share of the tint
 */
export function mix(base, tint, share) {
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [base, tint].map((hex) => Number.parseInt(hex.slice(at, at + 2), 16));
    return Math.round(from + (to - from) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}
