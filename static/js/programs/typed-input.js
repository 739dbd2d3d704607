// Asks for the line that a program is waiting for.
import { byId, field } from "../dom.js";
import { keep } from "../keeping.js";

/**
 * The program is run again with the answer added, which comes to the same as going on.
 * @param {string} prompt
 * @param {() => void} again
 */
export function askForInput(prompt, again) {
  byId("question").textContent = prompt || "The program is waiting for a line.";
  byId("asking").hidden = false;
  field("reply").value = "";
  field("reply").focus();
  byId("asking").onsubmit = (event) => {
    event.preventDefault();
    const typed = field("typed").value.replace(/([^\n])$/, "$1\n");
    field("typed").value = `${typed}${field("reply").value}\n`;
    keep("session", "typed", field("typed").value);
    again();
  };
}
