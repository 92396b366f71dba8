// Form fields. Each has `element`, and `show(value)`, which never disturbs what is being typed.
import { fill, h, set } from "./dom.js";
import { capitalised, points } from "./figures.js";
import { asOneStep } from "./undo.js";

const LITERAL = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
const MARKED_CHARACTERS = 20_000;

export function textField(label, onchange, attributes = {}) {
  const [tag, type] = attributes.rows ? ["textarea", null] : ["input", "text"];
  const element = h(tag, { type, "aria-label": label, ...LITERAL, ...attributes });
  let visit = {};
  element.addEventListener("focus", () => (visit = {}));
  element.addEventListener("input", () => asOneStep(visit, () => onchange(element.value)));

  function show(value) {
    if (element.value !== String(value ?? "")) element.value = value ?? "";
  }
  return { element, show };
}

/** `options` are `[value, label]`. */
export function selectField(label, options, onchange) {
  const items = options.map(([value, text]) => h("option", { value }, text));
  const element = h("select", { "aria-label": label, onchange: () => onchange(element.value) }, items);
  return { element, show: (value) => (element.value = value) };
}

export function segmentsField(label, options, onchange) {
  const buttons = options.map(([value, text]) => h("button", { onclick: () => onchange(value) }, text));
  const show = (value) => buttons.forEach((button, i) => set(button, { "aria-pressed": options[i][0] === value }));
  return { element: h(".segments", { role: "group", "aria-label": label }, buttons), show };
}

/** A fraction of one, as a `slider` and a `box` of percent. `checkpoint()` gives a way back to the work as it is. */
export function fractionField(label, onchange, checkpoint = null) {
  let [current, before, restore] = [0, 0, null];
  const change = (typed) => {
    const fraction = Number((Number(typed) / 100).toPrecision(12));
    const valid = typed.trim() !== "" && fraction >= 0 && fraction <= 1;
    set(input, { "aria-invalid": !valid });
    // What is no percent leaves things as they were, and not at its first digits: 150 is not 15.
    show(valid ? fraction : before);
    if (valid || !restore) onchange(current);
    else restore();
  };
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 100,
    "aria-label": label,
    oninput: () => change(slider.value),
  });
  const input = textField(`${label}, percent`, (typed) => change(typed.replace(",", ".").replace("%", "")), {
    inputmode: "decimal",
    onfocus: () => ([before, restore] = [current, checkpoint?.()]),
    onblur: () => show(current),
  }).element;

  function show(fraction) {
    current = fraction;
    set(slider, { "--at": fraction }).value = 100 * fraction;
    if (document.activeElement !== input) set(input, { "aria-invalid": false }).value = points(fraction);
  }
  return { slider, box: h("span.percent", input), show };
}

/** A growing text box for a range. `mark(problem)` underlines the fault and explains it. */
export function rangeField(label, onchange, { lines = 1, ...attributes } = {}) {
  const marks = h(".marks", { "aria-hidden": true });
  const input = h("textarea", { "aria-label": label, ...LITERAL, ...attributes });
  const message = h("p.problem", { role: "alert" });
  const mirror = () => fill(marks, `${input.value.slice(0, MARKED_CHARACTERS)} `);
  input.addEventListener("scroll", () => (marks.scrollTop = input.scrollTop));
  input.addEventListener("input", () => {
    mirror();
    onchange(input.value);
  });

  function show(text) {
    if (input.value === text) return;
    input.value = text;
    mirror();
  }

  function mark(problem) {
    showProblem(message, problem);
    set(input, { "aria-invalid": Boolean(problem) });
    if (problem?.start == null || input.value.length > MARKED_CHARACTERS) return mirror();
    const characters = [...input.value, " "];
    const part = (start, end) => characters.slice(start, end).join("");
    fill(marks, part(0, problem.start), h("mark", part(problem.start, problem.end)), part(problem.end));
    marks.scrollTop = input.scrollTop;
  }
  return { element: h(".stack.tight", h(".marked", { "--lines": lines }, marks, input), message), input, show, mark };
}

/** Typed percent as a spot file has it, such as "25%". The server checks it. */
export const asPercent = (typed) => (typed.trim() ? `${typed.trim().replace(/%$/, "")}%` : undefined);
export const fromPercent = (value) => (typeof value === "number" ? points(value) : value?.slice(0, -1));

export function labelled(label, field) {
  return h("label.stacked", label, field.element);
}

export function showProblem(element, problem) {
  const text = problem ? capitalised(problem.message) : "";
  if (element.textContent !== text) element.textContent = text;
}

export function showNotes(element, notes) {
  fill(
    element,
    notes.map((note) => h("p.note", note)),
  );
}
