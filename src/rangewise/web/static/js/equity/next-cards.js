// Equity after each card that can come next, against the equity now.
import { heatLook } from "../editor/looks.js";
import { moveByArrows } from "../page/arrows.js";
import { symbol } from "../page/cards.js";
import { h, refill } from "../page/dom.js";
import { percent } from "../page/figures.js";

const LEAST_REACH = 0.05;

export function nextCards(ondeal) {
  const element = h(".stack");

  function show({ cards }, game, now) {
    const reach = Math.max(LEAST_REACH, ...Object.values(cards).map((equity) => Math.abs(equity - now)));
    const buttons = game.deck.map((card) => {
      const equity = cards[card];
      const name = h(`span.card.suit-${card[1]}`, card[0] + symbol(card[1]));
      if (equity == null) return h("button.next-card", { disabled: true, "aria-label": `${card} cannot come` }, name);
      const state = {
        ...heatLook(equity, now, reach),
        "aria-label": `Deal ${card}: ${percent(equity)}`,
        onclick: () => ondeal(card),
      };
      return h("button.next-card", state, name, h("span.grow.number", percent(equity).replace("%", "")));
    });
    const key = h("p.key", h("span", "worse", h("i.scale"), `better than ${percent(now)} now`));
    refill(element, moveByArrows(h(".next-cards", buttons), buttons), key);
  }
  return { element, show };
}
