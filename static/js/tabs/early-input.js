// What the user does in a tab's panel before its code has come is done again when it has.
import { byId } from "../dom.js";

/** By the control that was used, so that pressing twice counts once. @type {Map<Element, () => void>} */
const held = new Map();

/** @param {() => string | undefined} awaited the open tab, if its code has yet to come */
export function holdEarlyInput(awaited) {
  for (const type of ["click", "change", "submit"])
    document.addEventListener(type, (event) => {
      const target = /** @type {HTMLInputElement} */ (event.target);
      if (byId(awaited() ?? "")?.contains(target)) hold(event, target);
    });
}

/**
 * @param {Event} event
 * @param {HTMLInputElement} target
 */
function hold(event, target) {
  const button = /** @type {HTMLElement | null} */ (target.closest("button[type=button]"));
  if (target instanceof HTMLFormElement && event.type === "submit") {
    event.preventDefault();
    held.set(target, () => target.requestSubmit());
  } else if (event.type === "change" && target.matches("[type=radio], [type=checkbox]")) {
    const { checked } = target; // the tab may set it otherwise as it opens
    held.delete(target);
    held.set(target, () => {
      target.checked = checked;
      target.dispatchEvent(new Event("change", { bubbles: true }));
    });
  } else if (button && !button.onclick) held.set(button, () => button.click());
}

/** What was done in any other tab is forgotten, as the user has left it. @param {string} tab */
export function repeatEarlyInput(tab) {
  const early = [...held].filter(([control]) => byId(tab)?.contains(control));
  held.clear();
  for (const [, repeat] of early) repeat();
}
