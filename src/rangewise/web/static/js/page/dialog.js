import { h } from "./dom.js";
import { iconButton } from "./icons.js";

/** Opens a modal dialog, which closes on Escape or a click outside it. */
export function openDialog(title, ...content) {
  const dismiss = () => dialog.dispatchEvent(new Event("cancel", { cancelable: true })) && dialog.close();
  const heading = h(
    ".row",
    h("h2.grow", title),
    iconButton("close", "Close", dismiss),
  );
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h(".stack", heading, content));
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dismiss();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A list of `[label, action]` to choose from. */
export function choices(entries) {
  return h(
    "ul.choices",
    entries.map(([label, onclick]) => h("li", h("button.choice", { onclick }, label))),
  );
}
