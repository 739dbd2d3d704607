// Small helpers for the DOM. Text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type] for the type checker
 */
export function byId(id, _type) {
  return /** @type {T} */ (document.getElementById(id));
}

/** @param {string} id an input, select or textarea */
export const field = (id) => byId(id, HTMLInputElement);

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} [onclick] none if its row takes the click
 */
export const button = (label, onclick) => make("button", { type: "button", onclick }, label);

/**
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export const cell = (className, ...content) => make("td", { className }, ...content);

/**
 * @param {string} id
 * @param {string[]} lines
 */
export function fillList(id, lines) {
  byId(id).replaceChildren(...lines.map((line) => make("li", {}, line)));
}

/**
 * Leaves what looks the same as it is, so that the browser need not lay it out again.
 * @param {string} id
 * @param {Node[]} children with no handlers
 */
export function update(id, ...children) {
  const old = byId(id).childNodes;
  const isSame =
    old.length === children.length && children.every((it, at) => it.isEqualNode(old[at]));
  if (!isSame) byId(id).replaceChildren(...children);
}

/** @param {Record<string, string>} titles by value */
export const optionsOf = (titles) =>
  Object.entries(titles).map(([value, title]) => new Option(title, value));

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** With no time given, it only lets the page draw and take input. */
export const pause = (milliseconds = 0) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("The file cannot be read. Has it been moved?"));
    reader.readAsText(file);
  });
}

/**
 * @param {string} id a file input
 * @param {(files: File[]) => unknown} use
 */
export function onFiles(id, use) {
  const take = () => {
    const files = [...(field(id).files ?? [])];
    field(id).value = ""; // so that the same file can be chosen again
    if (files.length) use(files);
  };
  field(id).onchange = take;
  queueMicrotask(take); // they may have been chosen while this tab's code was on its way
}
