// The browser's seat as a state machine, with no browser, no server and no real time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { errorText } from "../../client/web/app/error_text.js";
import { SeatMachine } from "../../client/web/app/seat/machine.js";
import { newsText } from "../../client/web/app/seat/wording.js";

const PLAY = { type: "play" };
const ENTER = { type: "enter", tournament: "Cup" };
const WAITING = { type: "waiting" };
const NOT_CONNECTED = { type: "error", code: "other", cause: "other", message: "Not connected.", notConnected: true };

const welcome = (more) => ({ type: "welcome", name: "Ada", game: null, ...more });
const error = (code, more) => ({ type: "error", code, cause: code, message: "No.", ...more });

/** Game 1 as Ada, who is O, sees it. */
function position(more) {
  const game = { type: "state", game: 1, ply: 0, players: { O: "Ada", X: "Bo" }, you: "O", result: null, ...more };
  return { your_turn: !game.result && game.ply % 2 === 0, ...game };
}

/** A machine, and the world that it sees: the test plays the server, the clock and the storage. */
class World {
  requests = [];
  news = [];
  timers = [];
  plan;
  now = 0;
  #unanswered = [];

  constructor(plan = {}, isBot = false) {
    this.seat = new SeatMachine(plan, { emit: (effect) => this.#record(effect), now: () => this.now, isBot });
  }

  #record(effect) {
    if (effect.send || effect.ask) this.requests.push(effect.send ?? effect.ask);
    if (effect.ask) this.#unanswered.push(effect);
    if (effect.news) this.news.push(effect.news);
    if (effect.onTime) this.timers.push(effect);
    if (effect.save) this.plan = JSON.parse(JSON.stringify(effect.save));
  }

  /** Answers the oldest request of that type. */
  answer(type, message) {
    const index = this.#unanswered.findIndex(({ ask }) => ask.type === type);
    assert.notEqual(index, -1, `no ${type} is waiting for an answer`);
    this.#unanswered.splice(index, 1)[0].onAnswer?.(message);
  }

  receive(...messages) {
    for (const message of messages) this.seat.receive(message);
  }

  drop() {
    for (const { onAnswer } of this.#unanswered.splice(0)) onAnswer?.(NOT_CONNECTED);
  }

  sent = (type) => this.requests.filter((request) => request.type === type);
  told = (type) => this.news.filter((news) => news.type === type);
}

function wishing(wish) {
  const world = new World();
  world.receive(welcome());
  world.seat.start(wish);
  return world;
}

function playing(more) {
  const world = wishing(PLAY);
  world.answer("play", position(more));
  return world;
}

function entered() {
  const world = wishing(ENTER);
  world.answer("enter", { type: "entered", tournament: "Cup" });
  return world;
}

test("a wish goes from asking, through waiting, to a game", () => {
  const world = wishing(PLAY);
  const { seat } = world;
  assert.deepEqual([seat.wishState.is, seat.gameState, world.plan], ["asking", "none", { wish: PLAY }]);
  world.answer("play", WAITING);
  assert.equal(seat.wishState.is, "waiting");
  world.receive(position());
  assert.deepEqual([seat.wishState.is, seat.gameState], ["none", "playing"]);
  assert.deepEqual([world.plan.wish, world.plan.game, world.plan.mark], [undefined, 1, "O"]);
  assert.equal(world.told("game_began")[0].wasAwaited, true);
  world.receive(position({ result: "O" }));
  assert.deepEqual([seat.gameState, seat.rematch], ["finished", "possible"]);
});

test("the last result stays while another game is offered, and after that is declined", () => {
  const world = playing();
  world.receive(position({ result: "O" }));
  world.seat.start({ type: "challenge", player: "Bo", rows: 6 });
  world.answer("challenge", WAITING);
  assert.deepEqual([world.seat.gameState, world.seat.wishState.is], ["finished", "waiting"]);
  world.receive({ type: "declined", player: "Bo" });
  const { gameState, wishState, rematch, remark } = world.seat;
  assert.deepEqual(
    [gameState, wishState.is, rematch, newsText(remark)],
    ["finished", "none", "possible", "Bo declined."],
  );
});

test("changing the game after asking for a rematch tells neither player that the other has left", () => {
  const asker = playing();
  asker.receive(position({ result: "O" }));
  asker.seat.askForRematch();
  asker.answer("rematch", WAITING);
  asker.receive({ type: "challenged", from: "Bo", terms: { rows: 15 } }, { type: "opponent_left" });
  assert.deepEqual([asker.seat.rematch, asker.told("opponent_left")], ["possible", []]);

  asker.seat.askForRematch();
  asker.answer("rematch", WAITING);
  asker.seat.start({ type: "challenge", player: "Bo", rows: 6 });
  assert.deepEqual(asker.sent("leave"), []);
  asker.answer("challenge", error("busy", { cause: "already_waiting" }));
  assert.deepEqual([asker.sent("leave").length, asker.sent("challenge").length], [1, 2]);
});

test("a wish is asked for again after a drop and after a reload, and a refused one is not", () => {
  const world = wishing(PLAY);
  world.drop();
  assert.equal(world.seat.wishState.is, "asking");
  world.receive(welcome());
  assert.equal(world.sent("play").length, 2);

  const reloaded = new World(world.plan);
  reloaded.receive(welcome());
  reloaded.answer("play", error("room_full"));
  assert.deepEqual(reloaded.seat.wishState, { is: "refused", wish: PLAY, refusal: error("room_full") });
  reloaded.receive(welcome());
  assert.deepEqual([reloaded.sent("play").length, reloaded.plan], [1, {}]);
  reloaded.seat.dismissRefusal();
  assert.ok(reloaded.seat.isIdle);
});

test("a new wish gives up the wait, and the answer to an earlier one does not count for it", () => {
  const world = wishing(PLAY);
  world.answer("play", WAITING);
  world.seat.start({ type: "challenge", player: "Bo" });
  assert.deepEqual(world.sent("leave"), [{ type: "leave" }]);
  world.seat.start(ENTER);
  world.answer("challenge", error("busy"));
  assert.deepEqual(world.seat.wishState, { is: "asking", wish: ENTER });
});

test("a room is joined only if whoever waits there has the same terms, whatever defaults were left out", () => {
  const waiter = (terms) => ({ type: "lobby", waiting: [{ name: "Bo", terms }] });
  const same = wishing({ type: "play", room: "den", private: true });
  same.answer("lobby", waiter({ rows: 3, cols: 3, k: 3, exact: false, games: 1 }));
  assert.equal(same.sent("play").length, 1);

  const other = wishing({ type: "play", room: "den" });
  other.answer("lobby", waiter({ clock: { move_ms: 1000 } }));
  assert.deepEqual(other.sent("play"), []);
  assert.equal(newsText(other.seat.wishState.refusal), "That room plays 3×3, 3 in a row, 1 s a move.");
});

test("a player who has a game is not given another", () => {
  const world = playing();
  world.seat.start(PLAY);
  assert.deepEqual([world.sent("play").length, world.seat.remark], [1, { type: "still_playing" }]);
});

test("a move is sent again if the server repeats its position, and not once the game has gone on", () => {
  const world = playing();
  world.seat.move(position(), [1, 2]);
  world.receive(welcome({ game: 1 }), position());
  const move = { type: "move", game: 1, ply: 0, row: 1, col: 2 };
  assert.deepEqual(world.sent("move"), [move, move]);
  world.receive(welcome({ game: 1 }), position({ ply: 2 }));
  assert.deepEqual([world.sent("move").length, world.seat.pending], [2, undefined]);
});

test("a turn that a new connection repeats is marked as a repeat", () => {
  const world = playing();
  world.receive(welcome({ game: 1 }), position(), position({ ply: 1 }), position({ ply: 2 }));
  const repeats = world.told("your_turn").map(({ isRepeat }) => isRepeat);
  assert.deepEqual(repeats, [false, true, false]);
});

test("games that the player only watches, or has left, are ignored", () => {
  const world = playing();
  world.receive(position({ game: 2, you: null }), { type: "presence", game: 2, mark: "X", online: false });
  assert.deepEqual([world.seat.gameNumber, world.seat.game.away.size], [1, 0]);
  world.seat.leave();
  world.receive(position({ result: "X" }));
  assert.ok(world.seat.isIdle);
  assert.equal(world.plan.game, undefined);
});

test("a game that ended before a reload is looked up, and shown from the player's side", () => {
  const world = new World(playing().plan);
  assert.equal(world.seat.gameState, "remembered");
  world.receive(welcome());
  world.drop();
  world.receive(welcome());
  world.answer("watch", position({ you: null, result: "X" }));
  assert.deepEqual([world.seat.gameState, world.seat.game.state.you], ["finished", "O"]);
});

test("a remembered game that the server does not know is forgotten", () => {
  const world = new World({ game: 1, mark: "O" });
  world.receive(welcome());
  world.answer("watch", error("not_found"));
  assert.deepEqual([world.seat.isIdle, world.plan.game], [true, undefined]);
});

test("a game of a series that ended during a drop is kept beside the next", () => {
  const world = playing();
  world.receive(welcome({ game: 2 }), position({ game: 2 }));
  world.answer("watch", position({ you: null, result: "O" }));
  assert.deepEqual([world.seat.gameNumber, world.seat.last.game], [2, 1]);
});

test("a final position stays for what is left of three seconds, and for at most a fifth of the next game's clock", () => {
  for (const [time_ms, expected] of [
    [undefined, 2000],
    [{ O: 1000, X: 1000 }, 200],
  ]) {
    const world = playing();
    world.receive(position({ result: "O", more: true }));
    world.now += 1000;
    world.receive(position({ game: 2, time_ms }));
    assert.deepEqual([world.seat.showsLast, world.timers[0].waitMs], [true, expected]);
    world.timers[0].onTime();
    assert.deepEqual([world.seat.showsLast, world.seat.last.game], [false, 1]);
  }
});

test("a new connection forgets who was away", () => {
  const world = playing();
  world.receive({ type: "presence", game: 1, mark: "X", online: false, clock_stopped: true });
  assert.deepEqual([world.seat.game.away.size, world.seat.game.clockStopped], [1, true]);
  world.receive(welcome({ game: 1 }));
  assert.deepEqual([world.seat.game.away.size, world.seat.game.clockStopped], [0, false]);
});

test("a rematch is asked for, declined, offered and withdrawn", () => {
  const world = playing();
  const { seat } = world;
  world.receive(position({ result: "tie" }));
  seat.askForRematch();
  world.answer("rematch", WAITING);
  assert.equal(seat.rematch, "asked");
  world.receive({ type: "declined", player: "Bo" });
  assert.deepEqual([seat.rematch, newsText(seat.remark)], ["possible", "Bo declined."]);
  world.receive({ type: "challenged", from: "Bo", terms: {}, rematch: 1 });
  assert.deepEqual([seat.rematch, seat.remark], ["offered", undefined]);
  world.receive({ type: "challenge_withdrawn", from: "Bo" });
  assert.deepEqual([seat.rematch, seat.offers.challenges], ["possible", []]);
  world.receive({ type: "opponent_left" });
  assert.equal(seat.rematch, "opponent_left");
});

test("two challenges that cross become a game only if their terms and privacy agree", () => {
  const world = wishing({ type: "challenge", player: "Bo" });
  world.answer("challenge", WAITING);
  world.receive({ type: "challenged", from: "Bo", terms: { rows: 3, cols: 3 }, private: true });
  assert.deepEqual(world.sent("accept"), []);
  world.receive({ type: "challenged", from: "Bo", terms: { rows: 3, cols: 3 } });
  world.answer("accept", position());
  assert.deepEqual([world.seat.gameState, world.told("agreed").length], ["playing", 1]);
});

test("a declined challenge is a refusal, and a failed join leaves the player's own wait alone", () => {
  const world = wishing({ type: "challenge", player: "Bo" });
  world.answer("challenge", WAITING);
  world.seat.agree({ type: "join", player: "Cy" });
  world.answer("join", error("not_found"));
  assert.deepEqual([world.seat.wishState.is, world.told("not_agreed").length], ["waiting", 1]);
  world.receive({ type: "declined", player: "Bo", lapse: "left" });
  assert.deepEqual([world.seat.wishState.is, newsText(world.news.at(-1))], ["refused", "Bo has left."]);
});

test("a draw offer lasts until the player it was made to moves, and a take-back for one position", () => {
  const world = playing({ ply: 1 });
  const offered = () => [...world.seat.offers.theirs.keys()];
  world.receive({ type: "offered", what: "draw" }, { type: "offered", what: "takeback" }, position({ ply: 2 }));
  assert.deepEqual(offered(), ["draw"]);
  world.receive(position({ ply: 3 }));
  assert.deepEqual(offered(), []);
  world.receive(position({ ply: 2 }));
  assert.deepEqual(world.seat.remark, { type: "taken_back" });
});

test("an error takes back the pending move, and is remarked on unless it is merely late", () => {
  const world = playing();
  world.seat.move(position(), [0, 0]);
  world.receive(error("stale"));
  assert.deepEqual([world.seat.pending, world.seat.remark], [undefined, undefined]);
  world.receive(error("occupied"));
  assert.equal(world.seat.remark.code, "occupied");
});

test("a bot declines challenges, and never holds a final position on the board", () => {
  const world = new World({}, true);
  world.receive(welcome(), { type: "challenged", from: "Bo", terms: {} });
  assert.deepEqual(world.requests, [{ type: "decline", player: "Bo" }]);
  world.receive(position(), position({ result: "O", more: true }), position({ game: 2 }));
  assert.deepEqual([world.seat.showsLast, world.timers], [false, []]);
});

test("a tournament is entered, played and ended, and a casual game then forgets it", () => {
  const world = entered();
  const { seat } = world;
  const placing = { type: "placing", tournament: "Cup", format: "knockout", status: "open", round: 0 };
  world.receive({ ...placing, tournament: "Other", status: "paused" }, placing);
  assert.deepEqual(seat.entry.state, { is: "entered", tournament: "Cup", status: "open", placing });
  world.receive(position({ tournament: "Cup", players: { O: "Ada L", X: "Bo" } }));
  assert.deepEqual([seat.entered.status, seat.entered.placing], ["running", undefined]);

  world.receive({ ...seat.game.state, result: "tie" }, { type: "tournament_over", tournament: "Cup", rank: 1 });
  const final = { players: ["Ada L", "Bo"], winner: "Ada L", decided_by: "time" };
  world.answer("standings", { type: "standings", pairings: [final, { players: ["Cy", "Di"] }] });
  assert.deepEqual([seat.entry.state.is, seat.entry.pairing, seat.rematch], ["over", final, undefined]);
  world.receive(position({ game: 2 }));
  assert.deepEqual([seat.entry.state.is, seat.entry.pairing, world.plan.tournament], ["none", undefined, undefined]);
});

test("a tournament that the player is missing from is entered again only if it has finished", () => {
  for (const [status, entries] of [
    ["finished", [ENTER]],
    ["running", []],
  ]) {
    const world = new World(entered().plan);
    world.receive(welcome());
    world.drop();
    assert.equal(world.seat.entry.state.is, "remembered");
    world.receive(welcome());
    world.answer("standings", { type: "standings", status });
    assert.deepEqual([world.seat.entry.state.is, world.sent("enter")], ["over", entries]);
  }
});

test("leaving gives up the tournament as well as the game", () => {
  const world = entered();
  world.receive(position({ tournament: "Cup" }));
  world.seat.leave();
  assert.deepEqual(world.sent("leave"), [{ type: "leave", tournament: "Cup" }, { type: "leave" }]);
  assert.ok(world.seat.isIdle);
});

test("an entry that the server has yet to confirm counts as a place, and leaving gives it up", () => {
  assert.equal(new World({ tournament: "Cup" }).seat.possibleTournament, "Cup");
  assert.equal(entered().seat.possibleTournament, "Cup");
  const world = wishing(ENTER);
  assert.equal(world.seat.possibleTournament, "Cup");
  world.seat.leave();
  assert.deepEqual(world.sent("leave"), [{ type: "leave", tournament: "Cup" }, { type: "leave" }]);
  world.answer("enter", { type: "entered", tournament: "Cup" });
  assert.equal(world.seat.possibleTournament, undefined);
});

test("an error about a form's field is worded from its facts, and any other by the server", () => {
  const range = { cause: "field_out_of_range", least: 3, most: 6, message: "Anything at all." };
  assert.equal(errorText({ ...range, field: "k" }), "The number in a row to win must be from 3 to 6 on this board.");
  assert.equal(errorText({ ...range, field: "limit" }), "Anything at all.");
  assert.match(errorText({ cause: "invalid_name", field: "room", limit: 64 }), /^The room's name .* 64 characters/);
  assert.equal(errorText({ cause: "no_such_tournament", message: 'There is no "room".' }), 'There is no "room".');
});
