// The open row of the class's programs: the lines of its score, and the instructor's own score and comment.
/** @import { Ruling, Student } from "./types" */
import { rubric } from "../assignment-in-use.js";
import { button, byId, field, fillList, make } from "../dom.js";
import { diffOf } from "../programs/diff.js";
import { catalogue } from "../settings.js";
import { theClass } from "./class.js";
import { scoreLinesOf } from "./score-lines.js";

/** The student whose name is above the fields. What is typed there goes to them and no one else. */
/** @type {Student | undefined} */
let shown;

function mostPoints() {
  const { passing, stated_length, always_shortest } = rubric();
  return passing + stated_length + always_shortest;
}

/** @param {Student | undefined} student */
export function showRuling(student) {
  shown = student;
  byId("ruling").hidden = !student;
  const ruling = student ? theClass.rulingOn(student) : {};
  const row = student && theClass.rowOf(student);
  showFields(ruling);
  field("ruled-score").placeholder = String(row?.suggested ?? "");
  byId("ruling-title").textContent = student?.label ?? "Student";
  byId("replay-student").hidden = !row?.replay || !catalogue.course.tabs.includes("code");
  const apart = row?.set_apart ? [`Set apart. ${row.set_apart}`] : [];
  fillList("ruling-lines", row ? [...apart, ...scoreLinesOf(row)] : ["It has yet to be graded."]);
  const proof = row?.diagnosis?.proof;
  if (proof) byId("ruling-lines").prepend(make("li", {}, proof.summary, diffOf(proof.diff)));
  showEarlier(student ? theClass.earlierRulingsOn(student) : []);
}

/** A field is left alone if it agrees already, so that the cursor stays. @param {Ruling} ruling */
function showFields({ score, doubted, comment = "" }) {
  if (typedScore() !== (score ?? doubted)) field("ruled-score").value = `${score ?? doubted ?? ""}`;
  if (field("ruled-comment").value !== comment) field("ruled-comment").value = comment;
  byId("score-doubt").hidden = doubted === undefined;
  byId("score-question").textContent =
    `Is ${doubted} right? The rubric gives from 0 to ${mostPoints()}. Until you say, there is no score.`;
  byId("confirm-score").hidden = (doubted ?? 0) < 0;
}

let earlierShown = "";

/** @param {Ruling[]} rulings */
function showEarlier(rulings) {
  // Making the buttons again would take the focus from one.
  if (JSON.stringify(rulings) === earlierShown) return;
  earlierShown = JSON.stringify(rulings);
  const lines = rulings.map(({ score, doubted, comment }) => {
    const given = [score ?? doubted, comment && `“${comment}”`].filter((it) => it || it === 0);
    const said = `You gave their earlier program: ${given.join(", ")}`;
    const again = button("Use it again", () => rule({ score, doubted, comment }));
    return make("li", { className: "row spread" }, make("span", {}, said), again);
  });
  byId("earlier-rulings").replaceChildren(...lines);
}

function typedScore() {
  const { value } = field("ruled-score");
  return value === "" ? undefined : Number(value);
}

/** @param {Ruling} changes */
function rule(changes) {
  if (shown) theClass.rule(shown, changes);
}

field("ruled-score").oninput = () => {
  const typed = typedScore();
  const isOdd = typed !== undefined && (typed < 0 || typed > mostPoints());
  rule(isOdd ? { score: undefined, doubted: typed } : { score: typed, doubted: undefined });
};
byId("confirm-score").onclick = () => {
  rule({ score: typedScore(), doubted: undefined });
  field("ruled-score").focus();
};
field("ruled-comment").oninput = () => rule({ comment: field("ruled-comment").value });
