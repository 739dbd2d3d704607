// The recursion tree. A run of calls with no branch in it is folded into one box.
/** @import { Player } from "../stage/player.js" */
/** @typedef {{first: number, calls: number[], returns: number, x: number, y: number, parent?: Box}} Box */
import { byId, make } from "../dom.js";
import { PATH, POP, PUSH } from "../stage/player.js";
import { stage } from "../stage/stage.js";
import { labelOf } from "../stage/viewport.js";

const [MOST_BOXES, MOST_EVENTS] = [1500, 200_000];
/** @type {{player?: Player, boxes: Box[], elements: HTMLElement[]}} */
let tree = { boxes: [], elements: [] };

/**
 * In the order of their calls. A first child lies straight below, so nothing moves as it grows.
 * @param {Player} player
 */
export function fold(player) {
  const length = Math.min(player.length, MOST_EVENTS);
  // A student's helpers and refused calls paint nothing, and are left out.
  const verbOf = (/** @type {number} */ index) =>
    player.paints[player.kindOf(index)] < 0 ? -1 : player.verbOf(index);
  const children = new Uint32Array(length);
  const callers = [];
  for (let index = 0; index < length; index++) {
    if (verbOf(index) === POP) callers.pop();
    if (verbOf(index) !== PUSH) continue;
    if (callers.length) children[callers[callers.length - 1]]++;
    callers.push(index);
  }
  /** @type {Box[]} */
  const boxes = [];
  /** @type {{index: number, box: Box}[]} */
  const stack = [];
  let columns = 0;
  for (let index = 0; index < length; index++) {
    const top = stack.at(-1);
    if (verbOf(index) === POP && top) {
      if (top.index === top.box.first) top.box.returns = index;
      stack.pop();
    } else if (verbOf(index) === PUSH) {
      let box = top && children[top.index] === 1 ? top.box : undefined;
      if (!box) {
        const x = top && top.box === boxes.at(-1) ? top.box.x : columns++;
        const y = top ? top.box.y + 1 : 0;
        box = { first: index, calls: [], returns: player.length, x, y, parent: top?.box };
        boxes.push(box);
      }
      box.calls.push(index);
      stack.push({ index, box });
    }
  }
  return boxes;
}

/**
 * @param {Player} player
 * @param {Box} box
 */
function render(player, { first, x, y, parent }) {
  const cell = player.cellOf(first);
  const node = make("button", { tabIndex: -1 }, labelOf(player.run.board, cell), make("small"));
  node.onclick = () => stage.locked || stage.seek(first + 1);
  node.onpointerenter = node.onfocus = () => stage.point(cell);
  node.onpointerleave = node.onblur = () => stage.point(0);
  const holder = make("div", { className: parent ? "" : "root" }, node);
  const place = { x, y, reach: x - (parent?.x ?? x) };
  for (const [name, value] of Object.entries(place))
    holder.style.setProperty(`--${name}`, String(value));
  return holder;
}

export function showTree() {
  const { player, step } = stage;
  if (player !== tree.player) plant(player);
  if (!player) return;
  const current = tree.boxes.findLastIndex(({ first, returns }) => first < step && step <= returns);
  for (const [at, { calls, returns, y }] of tree.boxes.entries()) {
    const holder = tree.elements[at];
    const node = /** @type {HTMLElement} */ (holder.firstChild);
    const made = calls.findLastIndex((index) => index < step) + 1;
    const found = player.paints[player.kindOf(returns)] === PATH;
    const outcome = step <= returns ? "waiting" : found ? "found" : "failed";
    const state = made > 0 ? `${made} ${outcome} ${at === current}` : "";
    if (holder.dataset.state === state) continue;
    const count = `${made} call${made === 1 ? "" : "s"}`;
    holder.dataset.state = state;
    holder.hidden = !state;
    node.className = outcome;
    node.ariaCurrent = at === current ? "true" : null;
    node.tabIndex = at === current || !at ? 0 : -1;
    node.ariaLabel = `${node.firstChild?.textContent} ${count}, level ${y + 1}, ${outcome}`;
    /** @type {Node} */ (node.lastChild).textContent = count;
    node.dataset.calls = String(made);
    if (at === current) reveal(holder);
  }
}

/** @param {Player | undefined} player */
function plant(player) {
  const every = player ? fold(player) : [];
  const boxes = every.slice(0, MOST_BOXES);
  tree = { player, boxes, elements: player ? boxes.map((box) => render(player, box)) : [] };
  byId("tree").replaceChildren(...tree.elements);
  const isCut = every.length > MOST_BOXES || (player?.length ?? 0) > MOST_EVENTS;
  const note = isCut ? "Only the first part of this tree is drawn." : "";
  byId("tree-note").textContent = every.length ? note : "This search makes no recursive calls.";
}

/** @param {HTMLElement} holder */
function reveal({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  const box = byId("tree");
  const [right, bottom] = [offsetLeft + offsetWidth + 4, offsetTop + offsetHeight + 4];
  box.scrollLeft = Math.min(offsetLeft, Math.max(box.scrollLeft, right - box.clientWidth));
  box.scrollTop = Math.min(offsetTop, Math.max(box.scrollTop, bottom - box.clientHeight));
}

byId("tree").onkeydown = (event) => {
  const way = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const at = tree.elements.findIndex((holder) => holder.contains(document.activeElement));
  if (!way) return;
  event.preventDefault();
  tree.elements[at + way]?.querySelector("button")?.focus();
};
