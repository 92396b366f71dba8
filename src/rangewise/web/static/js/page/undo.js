// What counts as one step of undo, and the one way to take it back. The browser's own undo knows only the text of one
// box, so it would leave the work in states that the user never chose.

/** @type {object | null} */
let gesture = null;
/** @type {Promise<unknown>} */
let landing = Promise.resolve();

/**
 * Edits that are made under the same `token` undo as one, however long they take: a visit to a box, or to the picker.
 * @param {object} token
 * @param {() => void} edit
 */
export function asOneStep(token, edit) {
  const outer = gesture;
  gesture = token;
  try {
    edit();
  } finally {
    gesture = outer;
  }
}

export const currentGesture = () => gesture;

/**
 * Undo waits for an edit that shows already but is still with the server, or it would take back the one before.
 * @param {Promise<unknown>} edit
 */
export function holdUndoFor(edit) {
  landing = Promise.allSettled([landing, edit]);
}

/**
 * @param {{undo(): void, redo(): void}} work
 * @param {"undo" | "redo"} direction
 */
export async function travel(work, direction) {
  await landing;
  // A box leaves its text alone while it has the focus, and a name is only taken when its box is left.
  const box = document.activeElement;
  const isTyping = box instanceof HTMLInputElement && box.type === "text";
  if (isTyping) box.blur();
  work[direction]();
  if (isTyping) box.focus({ preventScroll: true });
}

/**
 * @param {KeyboardEvent} event
 * @returns {"undo" | "redo" | null}
 */
export function directionOf(event) {
  const key = event.key?.toLowerCase(); // autofill sends events that have none
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return null;
  return key === "y" || event.shiftKey ? "redo" : "undo";
}

/**
 * Sends the keys, and the Undo of the browser's menus, to `go`. Text that is no part of the work keeps its own undo.
 * @param {(direction: "undo" | "redo") => void} go
 */
export function takeOverUndo(go) {
  /** @type {(event: Event, direction: "undo" | "redo" | null) => void} */
  const take = (event, direction) => {
    if (!direction || (event.target instanceof Element && event.target.closest("dialog[open], .find"))) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) go(direction);
  };
  document.addEventListener("keydown", (event) => take(event, directionOf(event)));
  document.addEventListener("beforeinput", (event) => {
    take(event, event.inputType === "historyUndo" ? "undo" : event.inputType === "historyRedo" ? "redo" : null);
  });
}
