// A list of ranges with a box to find one. However long it is, Tab stops in one row, and the arrow keys change rows.
import { fill, h } from "../page/dom.js";
import { textField } from "../page/fields.js";

/** @typedef {{name: string, parts: HTMLElement[]}} Row  its parts are buttons */

/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

/**
 * @param {string} label
 * @param {() => void} onfind
 */
export function findableList(label, onfind = () => {}) {
  /** @type {Row[]} */
  let rows = [];
  /** @type {Row[]} */
  let found = [];
  let [stop, whenEmpty] = [0, ""];

  /** @type {HTMLInputElement} */
  const finder = textField("Find a range", find, { class: "find", hidden: true, placeholder: "Find" }).element;
  /** @type {HTMLElement} */
  const list = h("ul.choices", { "aria-label": label });
  const rowWith = (/** @type {unknown} */ part) => found.findIndex(({ parts }) => parts.some((each) => each === part));

  /** @param {number} row */
  function stopAt(row) {
    stop = Math.max(0, Math.min(row, found.length - 1));
    found.forEach(({ parts }, index) => parts.forEach((part) => (part.tabIndex = index === stop ? 0 : -1)));
  }

  /** The focus goes to that row or, if there is none now, to the nearest. */
  function focus(row = stop) {
    stopAt(row);
    (found[stop]?.parts[0] ?? finder).focus();
  }

  function draw() {
    const focused = rowWith(document.activeElement);
    const wanted = finder.value.trim().toLowerCase();
    found = rows.filter(({ name }) => name.toLowerCase().includes(wanted));
    finder.hidden = !rows.length;
    const nothing = h("li.empty", rows.length ? "No name matches." : whenEmpty);
    fill(list, found.length ? found.map(({ parts }) => h("li", parts)) : nothing);
    if (focused < 0) stopAt(stop);
    else focus(focused);
  }

  function find() {
    stop = 0;
    draw();
    onfind();
  }

  list.addEventListener("focusin", ({ target }) => stopAt(rowWith(target)));
  list.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    focus(stop + move);
  });
  finder.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    focus(0);
  });

  /**
   * @param {Row[]} next
   * @param {string} empty  what to say if there are no rows
   */
  function show(next, empty = "") {
    [rows, whenEmpty] = [next, empty];
    draw();
  }
  return { finder, list, show, focus, names: () => found.map(({ name }) => name) };
}
