// Asking before work is lost.
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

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
