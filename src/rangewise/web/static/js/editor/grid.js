// The square of hand classes. It draws what it is told and reports strokes; it knows nothing of ranges.
import { moveByArrows } from "../page/arrows.js";
import { h, set } from "../page/dom.js";
import { crosses } from "./crossing.js";

/**
 * `rows` are the server's cells, each `{name, hands}`.
 * A stroke, by pointer or keyboard, calls `stroke.begin(cell)`, `stroke.over(cell)` for each cell, and `stroke.end()`.
 */
export function grid(label, rows, { stroke = null, onfocus = () => {} } = {}) {
  const [cells, drawn] = [new Map(), new Map()];
  const lines = rows.map((row, y) =>
    h(
      "div",
      { role: "row" },
      row.map((cell, x) => {
        const box = h(
          ".cell",
          { role: "gridcell", "data-cell": cell.name, ".diagonal": x === y },
          cell.name,
          h("small"),
        );
        cells.set(box, cell);
        return box;
      }),
    ),
  );
  const element = h(
    ".grid",
    { role: "grid", "aria-label": label, ".touchable": stroke, "--zoom": 13 / rows.length },
    lines,
  );
  moveByArrows(element, [...cells.keys()]);
  element.addEventListener("focusin", ({ target }) => cells.has(target) && onfocus(cells.get(target)));
  if (stroke) {
    followPointer(element, cells, stroke);
    followKeys(element, cells, stroke);
  }

  /** `look(cell)` gives the cell's attributes, its `note` and what to `say` of it. */
  function draw(look) {
    for (const [box, cell] of cells) {
      const wanted = look(cell);
      const key = JSON.stringify(wanted);
      if (drawn.get(box) === key) continue;
      drawn.set(box, key);
      const { note = "", say, ...attributes } = wanted;
      set(box, { ...attributes, title: `${cell.name}: ${say}`, "aria-label": `${cell.name}: ${say}` });
      box.lastChild.textContent = note;
    }
    set(element, { ".lighting": element.querySelector(".lit") && !element.matches(".undimmed") });
  }
  return { element, draw };
}

function followPointer(element, cells, stroke) {
  let last = null;
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (event) => {
    const box = event.target.closest(".cell");
    if (!box || !event.isPrimary) return;
    box.focus({ preventScroll: true, focusVisible: false });
    if (event.button !== 0 || event.altKey) return;
    element.setPointerCapture(event.pointerId);
    last = event;
    stroke.begin(cells.get(box));
    stroke.over(cells.get(box));
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    // A quick hand skips cells between two events, so follow the line that joins them.
    const crossed = [...cells.keys()].filter((box) => crosses(box.getBoundingClientRect(), last, event));
    last = event;
    for (const box of crossed) stroke.over(cells.get(box));
  });
  const finish = (event) => {
    if (event.target !== element || event.pointerId !== last?.pointerId) return;
    last = null;
    stroke.end();
  };
  for (const kind of ["pointerup", "lostpointercapture"]) element.addEventListener(kind, finish);
}

// Space or Enter paints a cell. Shift and an arrow carries that stroke on to the next.
function followKeys(element, cells, stroke) {
  let begun = false;
  element.addEventListener("keydown", (event) => {
    const presses = event.key === " " || event.key === "Enter";
    const carries = event.shiftKey && event.key.startsWith("Arrow");
    if (!presses && !carries) {
      begun &&= event.key === "Shift";
      return;
    }
    event.preventDefault();
    if (presses || !begun) stroke.begin(cells.get(event.target));
    begun = true;
    for (const box of new Set([event.target, document.activeElement])) stroke.over(cells.get(box));
    stroke.end();
  });
}
