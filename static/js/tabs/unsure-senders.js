// Asks whose a submission is, where its sender is not surely one student of the class set.
/** @typedef {{sender: string, how: string, students: string[]}} Doubt */
import { byId, make } from "../dom.js";

const MOST_ASKED = 30; // at a time, as each lists the whole roster

/**
 * @param {Doubt[]} doubts
 * @param {string[]} roster
 * @param {Record<string, string>} told the answers so far, which can still be changed
 * @param {(sender: string, student: string) => void} settle
 */
export function askWhose(doubts, roster, told, settle) {
  const answered = Object.keys(told).filter((sender) => told[sender]);
  const shown = [
    ...doubts.slice(0, MOST_ASKED),
    ...answered.slice(-MOST_ASKED).map((sender) => ({ sender, how: "told", students: [] })),
  ];
  const questions = shown.map(({ sender, how, students }) => {
    const unsettled = new Option(how === "guess" ? `Guessed: ${students[0]}` : "Not known", "");
    const names = [...new Set([...students, ...roster])].map((name) => new Option(name, name));
    const select = make("select", {}, unsettled, ...names);
    select.value = how === "told" ? told[sender] : "";
    select.onchange = () => settle(sender, select.value);
    return make("label", { className: "row spread" }, `Who is “${sender}”?`, select);
  });
  byId("doubts").hidden = !shown.length;
  byId("doubts-title").textContent = `Senders who are not surely on the roster: ${doubts.length}`;
  byId("questions").replaceChildren(...questions);
}
