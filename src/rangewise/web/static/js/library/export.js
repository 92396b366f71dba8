// A range written for another tool, with what that tool's format loses.
import { h, set } from "../page/dom.js";
import { selectField, showNotes, showProblem } from "../page/fields.js";
import { download } from "../page/files.js";
import { LiveQuestion } from "../page/live.js";
import { toast } from "../page/toast.js";

export function exportPanel(formats, onchoose) {
  let title = "";
  const format = selectField(
    "Format",
    formats.map(({ name, title }) => [name, title.replace(/^an? | text$/g, "")]),
    onchoose,
  );
  const output = h("textarea.export.figures", { readonly: true, rows: 5, "aria-label": "Exported range" });
  const [problem, losses] = [h("p.problem"), h(".notes")];
  const copy = () =>
    navigator.clipboard.writeText(output.value).then(
      () => toast("Copied."),
      () => output.select(),
    );
  const save = () => download(title, formats.find(({ name }) => name === format.element.value).extension, output.value);
  const buttons = [h("button", { onclick: copy }, "Copy"), h("button", { onclick: save }, "Download")];
  const element = h(
    "section.panel",
    h("h3", "For another tool"),
    format.element,
    output,
    problem,
    losses,
    h(".row", buttons),
  );

  function display(result, found) {
    output.value = result?.text ?? "";
    showNotes(losses, result?.losses ?? []);
    showProblem(problem, found?.isAt("range") ? null : found);
  }
  const question = new LiveQuestion("range", {
    onresult: (result, { range }) => display(range.trim() ? result : null, null),
    onproblem: (found) => display(null, found),
    onwait(waiting) {
      set(element, { "aria-busy": waiting });
      for (const button of buttons) button.disabled = waiting || !output.value;
    },
  });

  function show({ name, game, range, to }) {
    title = name || "range";
    format.show(to);
    question.ask({ game, range, to });
  }
  return { element, show, leave: () => question.drop() };
}
