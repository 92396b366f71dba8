// Each tab of the detail asks the same question anew, and its first answers are rough. They must not replace a better one.

/** @typedef {{players: {stderr: number}[], detail: unknown}} Answer */

const errorOf = (/** @type {Answer} */ answer) => Math.max(...answer.players.map(({ stderr }) => stderr));

/** @returns {(answer: Answer, question: object) => Answer} the best equities so far, with the detail of `answer` */
export function bestAnswers() {
  /** @type {{key: string, answer: Answer} | null} */
  let best = null;
  // The same text may now stand for another saved range.
  for (const event of ["librarychange", "focus"]) {
    addEventListener(event, () => (best = best && /saved\s*:/i.test(best.key) ? null : best));
  }
  return (answer, question) => {
    const key = JSON.stringify({ ...question, by: undefined, player: undefined });
    if (key !== best?.key || errorOf(answer) <= errorOf(best.answer)) best = { key, answer };
    return { ...best.answer, detail: answer.detail };
  };
}
