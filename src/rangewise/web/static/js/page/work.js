// One view's work: plain data with undo, kept across reloads.
import { recall, recallInTab, remember, rememberInTab } from "./storage.js";
import { currentGesture } from "./undo.js";

const UNDO_STEPS = 200;
const KEPT_CHARACTERS = 300_000; // of undo and of redo, so that the work itself always has the room
const BURST_MS = 900;

function nearest(steps) {
  let room = KEPT_CHARACTERS;
  return steps.slice(steps.findLastIndex((step) => (room -= JSON.stringify(step).length) < 0) + 1);
}

export class Work {
  #key;
  #past = [];
  #future = [];
  #burst = {};

  /** Called after each change. */
  onchange = () => {};

  constructor(key, initial) {
    const stored = recall(key);
    this.#key = key;
    this.isFirstVisit = stored === null;
    this.data = stored ?? initial;
    [this.#past, this.#future] = recallInTab(`${key}.undo`) ?? [[], []];
    if (stored) rememberInTab(key, stored); // or a reload would bring another tab's later edits
    addEventListener("pagehide", () => rememberInTab(`${key}.undo`, [this.#past, this.#future].map(nearest)));
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Applies `change` to a copy of the data. Quick edits that name the same `burst` undo as one. */
  edit(change, burst = null) {
    const next = structuredClone(this.data);
    change(next);
    if (JSON.stringify(next) === JSON.stringify(this.data)) return;
    const name = currentGesture() ?? burst;
    const isTimely = name !== burst || performance.now() - this.#burst.at < BURST_MS;
    const continues = name !== null && name === this.#burst.name && isTimely;
    if (!continues) this.#past = [...this.#past.slice(1 - UNDO_STEPS), this.data];
    this.#burst = { name, at: performance.now() };
    if (continues && JSON.stringify(next) === JSON.stringify(this.#past.at(-1))) {
      this.#past.pop();
      this.#burst = {};
    }
    this.#future = [];
    this.#become(next);
  }

  /** A change that is not worth undoing, such as what is selected. */
  adjust(values) {
    this.#become({ ...this.data, ...values });
  }

  forget() {
    this.#past = [];
    this.#become(this.data);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.data);
    this.#burst = {};
    this.#become(from.pop());
  }

  #become(data) {
    this.data = data;
    remember(this.#key, data);
    this.onchange();
    document.dispatchEvent(new Event("workchange"));
  }
}
