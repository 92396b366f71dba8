// A decision gives its money more than once: the pot, the call, and what each player has put in. The edits here keep
// them in step, so that no amount which came with a hand overrules one that the user typed.
import { amount } from "../page/figures.js";
import { isBet, opponentsOf } from "./spot.js";

/**
 * @typedef {Record<string, number>} Amounts  by player
 * @typedef {number | string | null} Typed  text is left for the server to read
 * @typedef {{put_in?: Amounts | null, to_follow?: Amounts | null}} Shares
 * @typedef {Shares & {player: string, pot: Typed, to_call?: Typed, bet?: Typed, calls?: string | Record<string, string>, stacks?: object, compare_with?: string}} Decision
 * @typedef {Shares & {player: string, to_call?: Typed, opponents: string[]}} Start
 *
 * @typedef {object} Memory  what the page knows of a spot beyond its file
 * @property {boolean} [typedShares]  the user has edited what players put in, which is then never changed for them
 * @property {{start: Start, result: string}} [repriced]  the shares before the call was retyped, and after
 * @property {Partial<Decision>} [aside]  the keys of the other kind of decision
 *
 * @typedef {{decision: Decision, showdown?: Shares & {pot?: number}, page?: Memory}} Spot
 */

const tidy = (/** @type {number} */ sum) => Number(sum.toFixed(9));
/** @type {(amounts: Amounts | null | undefined, name: string) => number} */
const shareOf = (amounts, name) => (amounts && Object.hasOwn(amounts, name) ? amounts[name] : 0);
/** @type {(player: string, shares: Shares) => string} */
const fingerprint = (player, { put_in, to_follow }) => JSON.stringify([player, put_in, to_follow]);

/**
 * Applies a `change` to the pot, the call or the players.
 * @param {Spot} spot
 * @param {(decision: Decision) => void} change
 */
export function reprice(spot, change) {
  const [{ decision }, page] = [spot, (spot.page ??= {})];
  if (page.typedShares || isBet(decision) || !(decision.put_in || decision.to_follow)) return change(decision);
  // Typing 150 passes through 1 and 15, so each key starts again from the shares as they were.
  const { player, to_call, put_in, to_follow } = decision;
  const continues = page.repriced?.result === fingerprint(player, decision);
  const start = (continues && page.repriced?.start) || { player, to_call, put_in, to_follow, opponents: opponentsOf(spot) };
  change(decision);
  Object.assign(decision, sharesAt(decision.to_call, start));
  page.repriced = { start, result: fingerprint(player, decision) };
}

/**
 * Those who had bet or would match the old call have bet or will match the new one.
 * @param {Typed | undefined} call
 * @param {Start} start
 * @returns {Shares}
 */
function sharesAt(call, { player, to_call, put_in, to_follow, opponents }) {
  const total = (/** @type {string} */ name) => tidy(shareOf(put_in, name) + shareOf(to_follow, name));
  if (typeof to_call !== "number" || !opponents.every((name) => Number.isFinite(total(name)))) return { put_in, to_follow };
  const [own, top] = [shareOf(put_in, player), Math.max(...opponents.map(total))];
  const level = tidy(own + to_call);
  // With no side pot they say nothing that the pot and the call do not.
  if (!to_follow && opponents.every((name) => total(name) === level)) return { put_in: undefined };
  if (typeof call !== "number") return { put_in, to_follow };

  const leaders = opponents.filter((name) => total(name) === (put_in ? top : level));
  // A caller who was too short for the bet changes their own stack, until the call passes that bet.
  const others = opponents.filter((name) => !leaders.includes(name)).map(total);
  const target = Math.max(own + call, ...(put_in ? [top > level ? top : 0, ...others] : []));
  /** @type {(amounts: Amounts | null | undefined, moved: (name: string) => number | null) => Amounts | undefined} */
  const rewritten = (amounts, moved) =>
    amounts
      ? Object.fromEntries(Object.entries(amounts).map(([name, sum]) => [name, tidy((leaders.includes(name) ? moved(name) : null) ?? sum)]))
      : undefined;
  return {
    put_in: rewritten(put_in, (name) => (shareOf(to_follow, name) ? null : target)),
    to_follow: rewritten(to_follow, (name) => Math.max(0, target - shareOf(put_in, name))),
  };
}

/**
 * Between a call and a bet. What only the other kind has is put aside for its return.
 * @param {Spot} spot
 * @param {boolean} bets
 */
export function switchKind(spot, bets) {
  if (bets === isBet(spot.decision)) return;
  const { to_call, to_follow, bet, calls, stacks, compare_with, ...shared } = spot.decision;
  const page = (spot.page ??= {});
  const back = page.aside ?? {};
  page.aside = bets ? { to_call, to_follow } : { bet, calls, stacks, compare_with };
  spot.decision = bets
    ? { ...shared, ...back, bet: back.bet ?? to_call ?? null, calls: back.calls ?? "*" }
    : { ...shared, ...back, to_call: back.to_call ?? (typeof bet === "number" ? bet : null) };
}

/**
 * For a player who is about to be removed: what no one else has matched leaves the pot, and the call shrinks with it.
 * @param {Spot} spot
 * @param {string} name
 * @returns {string} what became of their chips, if they had any
 */
export function withdraw(spot, name) {
  const { decision, showdown } = spot;
  const [own, uncalled] = [shareOf(decision.put_in, name), takeUncalled(decision, name)];
  if (showdown) takeUncalled(showdown, name);
  if (!own || typeof own !== "number") return "";
  if (typeof decision.to_call === "number" && decision.player !== name) {
    const rest = opponentsOf(spot).filter((/** @type {string} */ other) => other !== name);
    const top = Math.max(0, ...rest.map((/** @type {string} */ other) => shareOf(decision.put_in, other)));
    const owed = Math.max(0, tidy(top - shareOf(decision.put_in, decision.player)));
    if (owed < decision.to_call) decision.to_call = owed;
  }
  const gone = uncalled ? `No one had called ${amount(uncalled)} of ${name}'s chips, so they have left the pot. ` : "";
  return gone + (own > uncalled ? `${amount(own - uncalled)} from ${name} stays in the pot as dead money.` : "");
}

/**
 * @param {Shares & {pot?: Typed}} money
 * @param {string} name
 */
function takeUncalled(money, name) {
  const others = Object.entries(money.put_in ?? {}).flatMap(([other, sum]) => (other === name ? [] : [sum]));
  const uncalled = tidy(shareOf(money.put_in, name) - Math.max(0, ...others));
  if (!(uncalled > 0) || typeof money.pot !== "number") return 0;
  money.pot = tidy(money.pot - uncalled);
  return uncalled;
}
