// Painting on the grid. A stroke shows at once, and the server then turns it into the range's text.
import { request } from "../page/api.js";
import { fill, h } from "../page/dom.js";
import { capitalised } from "../page/figures.js";
import { showProgress } from "../page/progress.js";
import { toast } from "../page/toast.js";
import { holdUndoFor } from "../page/undo.js";
import { brush } from "./brush.js";
import { comboStrip } from "./combos.js";
import { grid } from "./grid.js";
import { weightLook } from "./looks.js";

/** `onsettled(subject, summary)` reports the server's answer to a stroke. */
export function painter({ onsettled }) {
  const tool = brush();
  const holder = h("div");
  const combos = comboStrip(paintCombo);
  const caption = h("b");
  const key = h(
    "p.key",
    caption,
    h("span.grow.mouse-only", "Right-click a cell to open it without painting"),
    h("span", h("i.shut"), "has blocked combos"),
  );
  const inspector = h(".stack.tight", key, combos.element);
  const unsettled = [];
  let sending = Promise.resolve();
  let subject, summary, lit, board, cell, stroke, weight;

  const weights = () => Object.assign({}, summary.weights, ...unsettled.filter(isHere).map(({ paint }) => paint));
  const isHere = (other) => other.subject.id === subject.id;

  // The first hands of a stroke decide: if they already have the brush's weight, the stroke erases.
  function begin(hands) {
    const now = weights();
    const erases = hands.length > 0 && hands.every((hand) => now[hand] === tool.weight);
    weight = erases ? 0 : tool.weight;
  }

  // The keyboard carries on after an end, at the same weight, and that is a stroke of its own to the server.
  function cover(hands) {
    if (!stroke) unsettled.push((stroke = { subject, paint: {} }));
    for (const hand of hands) stroke.paint[hand] = weight;
    draw();
  }

  function end() {
    const finished = stroke;
    if (!finished) return;
    stroke = null;
    showProgress(finished, 0);
    sending = sending.then(() => send(finished));
    holdUndoFor(sending);
  }

  function paintCombo(hand) {
    begin([hand]);
    cover([hand]);
    end();
  }

  async function send(finished) {
    const { setting, game, read, write } = finished.subject;
    const body = { ...setting, game: game.name, range: read(), paint: finished.paint };
    const [text, changes] = [read(), Object.keys(finished.paint).length > 0];
    const refuse = ({ message }) => toast(`Nothing was painted. ${capitalised(message)}`);
    const result = changes && (await request("POST", "range", body).catch(refuse));
    unsettled.shift();
    // What was typed, cleared or undone meanwhile is the later wish.
    if (result && read() === text && game === subject.game) {
      write(result.text);
      onsettled(finished.subject, result);
    }
    draw();
    showProgress(finished, null);
  }

  function draw() {
    if (!board) return;
    const state = { weights: weights(), blocked: new Set(summary.blocked), lit };
    board.draw(weightLook(state));
    combos.show(cell, state);
    caption.textContent = `Combos of ${cell.name}`;
  }

  function build(rows) {
    const strokes = { begin: (at) => begin(tool.reach(at)), over: (at) => cover(tool.reach(at)), end };
    const onfocus = (at) => {
      cell = at;
      draw();
    };
    board = rows && grid("Hands", rows, { stroke: strokes, onfocus });
    cell = rows?.[1][0];
    fill(holder, board?.element);
    for (const part of [holder, inspector, ...tool.parts]) part.hidden = !rows;
  }

  function show(nextSubject, nextSummary, nextLit) {
    if (nextSubject.game !== subject?.game) build(nextSubject.game.grid);
    [subject, summary, lit] = [nextSubject, nextSummary, nextLit];
    draw();
  }
  return { grid: holder, brush: tool.parts, combos: inspector, show };
}
