// Equity by hand: a heat map of the grid, or the best and worst hands in games that have no grid.
import { grid } from "../editor/grid.js";
import { heatLook } from "../editor/looks.js";
import { handLabel } from "../page/cards.js";
import { fill, h } from "../page/dom.js";
import { percent } from "../page/figures.js";

const LISTED = 12;

export function heatMap() {
  let [game, board, cell, detail] = [];
  const element = h(".stack.heat-map");
  const list = h("div");
  const key = h("p.key", h("span", "0%", h("i.scale"), "100%"));

  function handRows(hands) {
    const row = (hand) =>
      h(
        "li.row",
        handLabel(hand),
        h("span.bar.grow", { "--share": detail.hands[hand] }),
        h("span.number", percent(detail.hands[hand])),
      );
    return h("ul.hand-equities", hands.map(row));
  }

  function drawCell(at) {
    cell = at;
    const hands = cell?.hands.filter((hand) => hand in detail.hands) ?? [];
    fill(list, hands.length ? handRows(hands) : h("p.muted.small", "Click a cell for its combos."));
  }

  function look({ name }) {
    const equity = detail.cells[name];
    if (equity == null) return { ...heatLook(null), say: "not in the range" };
    return { ...heatLook(equity), note: percent(equity, 0).replace("%", ""), say: percent(equity) };
  }

  function show(nextDetail, nextGame) {
    detail = nextDetail;
    if (!nextGame.grid) {
      const ranked = Object.keys(detail.hands).sort((a, b) => detail.hands[b] - detail.hands[a]);
      const worst = ranked.slice(LISTED).slice(-LISTED);
      return fill(
        element,
        h("h3", "Best"),
        handRows(ranked.slice(0, LISTED)),
        worst.length > 0 && [h("h3", "Worst"), handRows(worst)],
      );
    }
    if (game !== nextGame)
      [game, cell, board] = [nextGame, null, grid("Equity by hand", nextGame.grid, { onfocus: drawCell })];
    board.draw(look);
    drawCell(cell);
    fill(element, board.element, key, list);
  }
  return { element, show };
}
