// A text that holds several named ranges, such as an Equilab library: take one, or save them all.
import { request } from "../page/api.js";
import { openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { labelled, showNotes, textField } from "../page/fields.js";
import { toast } from "../page/toast.js";
import { complain, savedRanges } from "./dialogs.js";
import { findableList } from "./saved-list.js";

export function openCollection(names, subject) {
  const source = { game: subject.game.name, range: subject.read() };
  const [notes, status] = [h(".notes"), h("span.muted.grow", { role: "status" })];
  const list = findableList("Ranges in the text", draw);
  const prefix = textField("Start each name with", () => {}, { placeholder: "BTN vs BB/" });
  const saver = h("button", { onclick: saveAll });
  const footer = [labelled("Start each name with", prefix), h(".row", status, saver), notes];
  const dialog = openDialog("Choose a range", list.finder, list.list, footer);
  const row = (name) => ({ name, parts: [h("button.choice", { onclick: () => take(name).catch(complain) }, name)] });
  list.show(names.map(row));
  draw();
  const prefixed = savedRanges().then(avoidClashes, complain);

  function draw() {
    saver.textContent = `Save these ${list.names().length} to the library`;
  }

  // Every solver's tree calls its ranges OOP and IP.
  function avoidClashes(entries) {
    const taken = new Set(entries.map(({ name }) => name.toLowerCase()));
    const clashes = (start) => names.some((name) => taken.has((start + name).toLowerCase()));
    const stem = subject.savedAs || "Import";
    let start = "";
    for (let n = 1; clashes(start); n += 1) start = n > 1 ? `${stem} ${n}/` : `${stem}/`;
    prefix.element.value ||= start;
  }

  async function take(entry) {
    const { text } = await request("POST", "range", { ...source, entry, to: "rangewise" });
    if (subject.adopt) subject.adopt({ name: prefix.element.value + entry, text: text.trim() });
    else subject.write(text.trim());
    dialog.close();
  }

  // It is one request, which goes on if the dialog is closed.
  async function saveAll() {
    const entries = list.names();
    saver.disabled = true;
    status.textContent = "Saving…";
    await prefixed;
    const body = { ...source, entries, prefix: prefix.element.value };
    const { saved, faults } = await request("POST", "library/import", body).catch(({ message }) => ({
      saved: [],
      faults: [message],
    }));
    saver.disabled = false;
    status.textContent = `Saved ${saved.length} of ${entries.length}.`;
    showNotes(notes, faults);
    if (!dialog.open) toast([status.textContent, ...faults.slice(0, 3)].join("\n"));
  }
}
