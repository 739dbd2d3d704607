// This module puts the lines of a score into words.
/** @import { Row } from "./types" */

const signed = (/** @type {number} */ points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @param {Row} row */
export const scoreLinesOf = ({ items, notes }) => [
  ...items.map(({ points, reason }) => `${signed(points)}  ${reason}`),
  ...notes,
];
