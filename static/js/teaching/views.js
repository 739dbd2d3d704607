// The controls for what is shown beside the search: lessons, overlays and the tree.
import { byId, field, optionsOf } from "../dom.js";
import { banner } from "../messages.js";
import { ask } from "../python/client.js";
import { siteText } from "../python/runtime.js";
import { catalogue, change, onChange, settings } from "../settings.js";
import { stage } from "../stage/stage.js";
import { wireListing } from "./listing.js";
import { wireStepping } from "./stepping.js";

const root = document.documentElement;
/** @type {typeof import("./tree.js") | undefined} */
let treeModule;

export function wireTeaching() {
  wireListing();
  wireStepping();
  listLessons();
  byId("overlay").append(...optionsOf(catalogue.overlays));
  field("overlay").onchange = () => change({ overlay: field("overlay").value });
  field("show-tree").onchange = () => {
    // Not a change(), which would search again and throw away a student's run.
    settings.tree = field("show-tree").checked;
    showChoices();
    drawTree();
  };
  field("lessons").onchange = () => change({ lesson: field("lessons").value, stop: 1 });
  onChange(showChoices);
  onChange((place, origin) => origin === "user" && !("lesson" in place) && banner("", "lesson"));
  stage.addEventListener("step", drawTree);
}

async function drawTree() {
  if (!root.hasAttribute("data-tree")) return;
  treeModule ??= await import("./tree.js");
  treeModule.showTree();
}

function showChoices() {
  const { overlay, tree, lesson, predict } = settings;
  field("overlay").value = overlay;
  field("show-tree").checked = tree;
  field("lessons").value = "";
  byId("predict").ariaPressed = String(predict);
  byId("lesson").hidden = !lesson;
  root.toggleAttribute("data-lesson", Boolean(lesson));
  root.toggleAttribute("data-tree", tree && ["solve", "code"].includes(root.dataset.tab ?? ""));
}

/** The titles of a course's own lessons are in their files. */
function listLessons() {
  if (!catalogue.lessons.length) byId("lessons").classList.add("unused");
  for (const { id, file, title } of catalogue.lessons) {
    const option = byId("lessons").appendChild(new Option(title || id, id));
    if (title) continue;
    siteText(file)
      .then((source) => ask("teaching.lesson", { source, name: file }))
      .then((lesson) => option.replaceChildren(lesson.title))
      .catch(() => {}); // choosing it will say what is wrong
  }
}
