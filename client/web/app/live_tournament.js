// A tournament as a page that watches it knows it: its standings, and the games that are being played.
/** @import {Message, StandingsMessage} from "../protocol.js" */
import { renewWatch } from "./router.js";
import { query } from "./server.js";
import { pairKey, ShownGame } from "./shown_game.js";
import { state } from "./state.js";

const FINISHED_GAME_KEPT_MS = 10_000;

export class LiveTournament {
  /** @type {StandingsMessage | undefined} */ standings;
  /** When the time left in `standings` was right. */ receivedAt = 0;
  /** @type {Map<string, ShownGame>} The latest game of each two players, in the order that they first met. */
  games = new Map();

  /** @param {Message} message @param {boolean} isFirst */
  receive = (message, isFirst) => {
    if (message.type === "standings" && (isFirst || message.tournament === this.standings?.tournament))
      this.#update(message, isFirst);
    if (message.type === "presence" || message.type === "clocks") this.game(message.game)?.update(message);
    if (message.type !== "state" || !this.standings || message.tournament !== this.standings.tournament) return;
    const seenByAll = { ...message, you: null, your_turn: false };
    const known = this.game(message.game);
    if (known) known.update(seenByAll);
    else this.games.set(pairKey(message.players), new ShownGame(seenByAll));
  };

  /** @param {number | undefined} number */
  game(number) {
    return [...this.games.values()].find((game) => game.state.game === number);
  }

  /** A watch ends when its tournament does, so later corrections have to be asked for. */
  async refresh() {
    if (this.standings?.status !== "finished") return;
    this.standings = (await query({ type: "standings", tournament: this.standings.tournament })) ?? this.standings;
  }

  /** @param {StandingsMessage} standings @param {boolean} isFirst */
  #update(standings, isFirst) {
    this.standings = standings;
    this.receivedAt = performance.now();
    if (isFirst) return this.games.clear();
    const names = new Set(standings.standings.map(({ name }) => name));
    let hasRenamed = false;
    for (const [players, { state: game, timedAt }] of this.games) {
      if (game.result && this.receivedAt - timedAt > FINISHED_GAME_KEPT_MS) this.games.delete(players);
      hasRenamed ||= !game.result && !Object.values(game.players).every((name) => names.has(name));
    }
    if (hasRenamed && state.page) renewWatch(state.page);
  }
}
