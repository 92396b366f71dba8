// Cards on the page, in four colours and with their symbols, and the picker that chooses them.
import { openDialog } from "./dialog.js";
import { fill, h, set } from "./dom.js";
import { textField } from "./fields.js";
import { moveByArrows } from "./arrows.js";
import { asOneStep, directionOf } from "./undo.js";

export const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };

const LONGEST_HAND = 100; // characters; a pasted range may have millions

// The selector keeps phones from drawing a suit as an emoji in their own colours.
export const symbol = (suit) => `${SUITS[suit][0]}\ufe0e`;
const face = (card) => card[0] + symbol(card[1]);

/** The cards in text as the picker or the server writes it; null for other text, which only the server reads. */
export function cardsIn(text) {
  return /^\s*([2-9TJQKA][cdhs]\s*)*$/.test(text) ? (text.match(/\S\S/g) ?? []) : null;
}

// Typed cards may be in any letter case, with commas, tens or symbols. A pattern is left as it is.
function tidied(typed) {
  const letters = typed.replace(/[♠♥♦♣]/g, (sign) => Object.keys(SUITS).find((suit) => SUITS[suit][0] === sign));
  const text = letters.replace(
    /(10|[2-9TJQKA])([cdhs])[\s,\ufe0e\ufe0f]*/gi,
    (_, rank, suit) => `${rank.replace("10", "T").toUpperCase()}${suit.toLowerCase()} `,
  );
  return cardsIn(text) ? text.trim() : typed;
}

/** The cards of range text that is one known hand, however its cards are spelt; otherwise null. */
export function handIn(range, game) {
  const cards = range.length < LONGEST_HAND && !range.includes(",") ? cardsIn(tidied(range)) : null;
  return cards?.length === game.hole_cards ? cards : null;
}

export const knownCardsOf = (ranges, game) => ranges.flatMap((range) => handIn(range, game) ?? []);

const cardLabel = (card) => h(`span.suit-${card[1]}`, face(card));
export const handLabel = (hand) => h("span.hand", cardsIn(hand).map(cardLabel));

/** A row of cards that opens the picker. `settings()` gives the picker's `deck`, `taken`, `sizes` and `hint`. */
export function cardField(label, slots, settings, onchange) {
  let current = "";
  const element = h("button.card-field", { onclick: () => pickCards(label, current, settings(), onchange) });

  let fault = null;

  function show(text) {
    current = text;
    const cards = cardsIn(text);
    const blanks = Array.from({ length: slots - (cards?.length ?? 0) }, () => h("span.card.blank", "+"));
    const [start, end] = fault?.start == null ? [0, fault ? Infinity : 0] : [fault.start, fault.end];
    const part = (...limits) => [...text].slice(...limits).join("");
    const faces = [...text.matchAll(/\S\S/g)].map(({ 0: card, index }) =>
      cards && h(`span.card.suit-${card[1]}`, { ".faulty": index < end && index + 2 > start }, face(card)),
    );
    fill(element, cards ? [faces, blanks] : h("code", part(0, start), fault && h("mark", part(start, end)), part(end)));
    set(element, { "aria-label": `${label}: ${text || "none"}`, "aria-invalid": Boolean(fault) });
  }

  function mark(problem) {
    fault = problem;
    show(current);
  }
  return { element, show, mark };
}

/** Reports the text whenever it holds one of `sizes` cards, and on closing. The largest size closes the picker. */
export function pickCards(
  title,
  initial,
  { deck, taken = [], sizes = null, hint = "Or type them: Qc Tc 4s" },
  onchange,
) {
  let [text, reported] = [initial, initial];
  const box = textField("Cards", (typed) => choose(tidied(typed), typed), { class: "grow", placeholder: hint });
  const buttons = deck.map((card) =>
    h(`button.card.suit-${card[1]}`, { "aria-label": card, onclick: () => toggle(card) }, face(card)),
  );
  const clear = h("button", { onclick: () => choose("") }, "Clear");
  const done = h("button.primary", { onclick: () => dialog.close() }, "Done");
  const dialog = openDialog(title, moveByArrows(h(".deck", buttons), buttons), h(".row", box.element, clear, done));
  dialog.addEventListener("close", report);
  // The page's own undo then takes back all that was picked.
  dialog.addEventListener("keydown", (event) => {
    if (directionOf(event) !== "undo") return;
    report();
    dialog.close();
  });
  box.element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    dialog.close();
  });
  if (matchMedia("(pointer: fine)").matches) box.element.focus();
  box.show(text);
  draw();

  function toggle(card) {
    const chosen = cardsIn(text) ?? [];
    const most = sizes ? Math.max(...sizes) : Infinity;
    const next = chosen.includes(card)
      ? chosen.filter((other) => other !== card)
      : [...chosen.slice(0, most - 1), card];
    choose(next.join(" "));
    if (next.length === most) dialog.close();
  }

  function choose(next, typed = next) {
    text = next;
    box.show(typed);
    draw();
    const cards = cardsIn(text);
    if (cards && (!sizes || sizes.includes(cards.length))) report();
  }

  function report() {
    if (text !== reported) asOneStep(dialog, () => onchange(text));
    reported = text;
  }

  function draw() {
    const chosen = cardsIn(text) ?? [];
    deck.forEach((card, i) => {
      const pressed = chosen.includes(card);
      set(buttons[i], { "aria-pressed": pressed, disabled: !pressed && taken.includes(card) });
    });
  }
}
