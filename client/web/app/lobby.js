// Who is here and who waits, and the tournaments that can be entered.
/** @import {Present, TournamentHeading, Waiter} from "../protocol.js" */
import { query } from "./server.js";
import { state } from "./state.js";

export const LOBBY_REFRESH_MS = 1500;

/** @param {TournamentHeading} tournament */
export const takesEntries = ({ status, format }) =>
  status === "open" || (status === "running" && (format === "swiss" || format === "arena"));

export class Lobby {
  /** @type {Present[]} Other than the user, and those who wait. */ people = [];
  /** @type {Waiter[]} */ waiting = [];
  /** @type {TournamentHeading[]} */ unfinished = [];
  /** Whether a class has a tournament that takes entries, and is not listed. */ othersNeedACode = false;
  /** Whether anyone on this server has a class code. */ hasClasses = false;
  isLoaded = false;

  async load() {
    const [lobby] = await Promise.all([query({ type: "lobby" }), this.loadTournaments()]);
    if (!lobby) return;
    const own = state.account?.name;
    const forAnyone = lobby.waiting.filter(({ in_a_room }) => !in_a_room);
    const waiters = new Set(forAnyone.map(({ name }) => name));
    this.waiting = inOrderOfArrival(this.waiting, forAnyone).filter(({ name }) => name !== own);
    this.people = inOrderOfArrival(this.people, lobby.people).filter(({ name }) => name !== own && !waiters.has(name));
    this.hasClasses = Boolean(lobby.has_classes);
    this.isLoaded = true;
  }

  async loadTournaments() {
    const all = await query({ type: "tournaments" });
    if (!all) return;
    this.unfinished = all.tournaments.filter(({ status }) => status !== "finished");
    this.othersNeedACode = Boolean(all.others_need_a_code);
  }

  /** The unfinished tournaments that are for anyone, or for the user's class. */
  get ownTournaments() {
    return this.unfinished.filter((each) => !each.class || each.class === state.account?.class);
  }
}

/** Newcomers go last, so that a button stays under the finger that is about to press it. @template {{name: string}} Item @param {Item[]} earlier @param {Item[]} now */
function inOrderOfArrival(earlier, now) {
  const places = new Map(earlier.map(({ name }, index) => [name, index]));
  const place = (/** @type {Item} */ { name }) => places.get(name) ?? earlier.length;
  return [...now].sort((a, b) => place(a) - place(b));
}
