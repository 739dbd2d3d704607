// Asks whose a submission is, where its sender is not surely one student of the class set.
/** @typedef {{id: string, sender: string, how: string, students: string[]}} Doubt */
import { byId, make } from "../dom.js";

const MOST_ASKED = 30; // at a time, as each lists the whole roster

/**
 * @param {Doubt[]} doubts with those that the instructor has answered, which can still be changed
 * @param {string[]} roster
 * @param {(id: string, student: string) => void} settle
 */
export function askWhose(doubts, roster, settle) {
  const open = doubts.filter(({ how }) => how !== "told");
  const answered = doubts.filter(({ how }) => how === "told");
  const shown = [...open.slice(0, MOST_ASKED), ...answered.slice(-MOST_ASKED)];
  const questions = shown.map(({ id, sender, how, students }) => {
    const unsettled = new Option(how === "guess" ? `Guessed: ${students[0]}` : "Not known", "");
    const names = [...new Set([...students, ...roster])].map((name) => new Option(name, name));
    const select = make("select", {}, unsettled, ...names);
    select.value = how === "told" ? students[0] : "";
    select.onchange = () => settle(id, select.value);
    return make("label", { className: "row spread" }, `Who is “${sender}”?`, select);
  });
  byId("doubts").hidden = !shown.length;
  byId("doubts-title").textContent = `Senders who are not surely on the roster: ${open.length}`;
  byId("questions").replaceChildren(...questions);
}
