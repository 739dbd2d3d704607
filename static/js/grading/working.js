// A score's working, in words.
/** @import { Row } from "./types" */

const signed = (/** @type {number} */ points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @param {Row} row */
export const workingOf = ({ items, notes }) => [
  ...items.map(({ points, reason }) => `${signed(points)}  ${reason}`),
  ...notes,
];
