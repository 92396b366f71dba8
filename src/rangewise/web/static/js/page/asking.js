// Asking before work is lost, and keeping a slip of the hand from answering.
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

const [DOUBLE_CLICK_MS, DOUBLE_CLICK_PIXELS] = [500, 4];

/**
 * A button for what cannot be undone. It appears in answer to a press, so the rest of a double click does not count.
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
export function deliberateButton(label, action) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && action();
  return h("button.primary.destructive", { type: "button", onclick }, label);
}

/**
 * Escape, the close button and a click outside all ask first while `isEdited()`, and so does leaving the page.
 * @param {HTMLDialogElement} dialog
 * @param {() => boolean} isEdited
 */
export function askBeforeDiscarding(dialog, isEdited) {
  /** @param {Event} event */
  function ask(event) {
    if (!isEdited()) return;
    event.preventDefault();
    const keep = h("button", { autofocus: true, onclick: () => question.close() }, "Keep editing");
    const discard = deliberateButton("Discard", () => [question, dialog].forEach((each) => each.close()));
    const question = openDialog("Discard this text?", h("p", "It has not been applied."), h(".row", keep, discard));
    // The press outside that asks goes on to take the focus.
    addEventListener("pointerup", () => keep.focus(), { once: true });
  }
  const warn = (/** @type {Event} */ event) => isEdited() && event.preventDefault();
  dialog.addEventListener("cancel", ask);
  // A browser lets only the first of several presses of Escape be refused as a `cancel`.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && ask(event));
  addEventListener("beforeunload", warn);
  dialog.addEventListener("close", () => removeEventListener("beforeunload", warn));
}

/** When the first press of a double click opens or closes a dialog, the second must not reach what is there now. */
export function ignoreStraySecondPresses() {
  let last = { x: 0, y: 0, time: -Infinity, dialogs: 0 };
  let isStray = false;
  /** @param {Event} event */
  function swallow(event) {
    if (!isStray) return;
    event.preventDefault();
    event.stopPropagation();
  }
  /** @param {PointerEvent} event */
  function onpress(event) {
    const { x, y, timeStamp: time } = event;
    const dialogs = document.querySelectorAll("dialog[open]").length;
    // A pointer's event, on which the grid paints, does not count clicks as a mouse's does.
    const isSecond = time - last.time < DOUBLE_CLICK_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK_PIXELS;
    isStray = isSecond && dialogs !== last.dialogs;
    last = { x, y, time, dialogs };
    swallow(event);
  }
  addEventListener("pointerdown", onpress, true);
  addEventListener("click", (event) => event.detail > 0 && swallow(event), true); // a key's click has no detail
}
