// Loading a saved range into the editor.
import { request } from "../page/api.js";
import { openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { countOfCombos } from "../page/figures.js";
import { toast } from "../page/toast.js";
import { findableList } from "./saved-list.js";
import { openSaved } from "./saving.js";

export const savedRanges = async () => (await request("GET", "library")).ranges;
export const deleteSaved = (name) => request("DELETE", `library?${new URLSearchParams({ name })}`);
export const complain = (problem) => toast(problem.message);

export async function openLibrary({ game, setting: { notation = "auto" }, write, adopt = ({ text }) => write(text) }) {
  if (notation !== "auto") return toast(`Saved ranges are in the notation "auto", but this spot is in "${notation}".`);
  const saved = findableList("Ranges to load");
  const dialog = openDialog(`Saved ranges: ${game.title}`, saved.finder, saved.list);
  const load = (entry) =>
    openSaved(entry)
      .then((origin) => adopt({ ...origin, origin }), complain)
      .then(() => dialog.close());
  const label = (entry) => [h("span.grow", entry.name), h("span.muted.number", countOfCombos(entry.combos))];
  const row = (entry) => ({ name: entry.name, parts: [h("button.choice", { onclick: () => load(entry) }, label(entry))] });
  try {
    const entries = (await savedRanges()).filter((entry) => entry.game === game.name);
    saved.show(entries.map(row), "Nothing is saved for this game yet. Save a range, and it appears here.");
    if (matchMedia("(pointer: fine)").matches) saved.finder.focus();
  } catch ({ message }) {
    saved.show([], message);
  }
}
