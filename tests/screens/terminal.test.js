import assert from "node:assert/strict";
import { test } from "node:test";
import { KEY, peer, startServer, terminal } from "./support.js";

const restored = (screen) =>
  assert.equal(screen.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}").trim(), "00");

// LeakSanitizer can spin for ever in a program whose terminal goes while it exits.
async function quit(screen) {
  screen.keys("quit", "Enter");
  await screen.see(/[#$]\s*$/); // The shell's prompt.
}

test("arrows, the mouse and typing all move, and the result stays on the screen", async (t) => {
  const screen = terminal(t);
  screen.keys("ttt local", "Enter");
  await screen.see(/O's turn/);
  screen.keys("Up", "Left", "Enter", "0 0", "Enter");
  await screen.see(/0 \[O\]│[^]*Player already there!/);
  const reportsInDigits = screen.tmux("display", "-p", "#{mouse_sgr_flag}").trim() === "1";
  screen.keys("-l", reportsInDigits ? "\x1b[<0;9;5M\x1b[<0;9;5m" : "\x1b[M )%\x1b[M#)%");
  await screen.see(/0 {2}O │\[X\]│/);
  screen.keys("-l", "\x1b[99~\x1b[<0;9;7M\x1b[<0;9;7m");
  screen.keys("2 0", "Enter", "2 2.", "Enter");
  await screen.see(/\*O\*│ X [^]*O wins!/);
  assert.ok(screen.screen("-e").includes("\x1b[31m"));
  screen.keys("quit", "Enter");
  await screen.see(/\|X\| \|O\|\n-------\nO wins!\n/);
  restored(screen);
});

test("a built-in player is marked", async (t) => {
  const server = await startServer(t);
  const screen = terminal(t);
  screen.keys(`ttt play ${server.address} --bot easy`, "Enter");
  await screen.see(/X easy bot +built-in/);
  await quit(screen);
  screen.tmux("resize-window", "-x", "100");
  screen.keys(`ttt games --server ${server.address}`, "Enter");
  await screen.see(/Built-in\n1 +pat +easy bot .* X\n/);
});

test("a 32x32 board scrolls in 80x24, and follows a resize", async (t) => {
  const screen = terminal(t);
  screen.keys("NO_COLOR=1 ttt local --size 32x32", "Enter");
  await screen.see(/8 9 0 1\n[^]*v more/);
  screen.keys("31 31", "Enter");
  await screen.see(/\^ more[^]*31 [ .]+\[O/);
  assert.ok(!screen.screen("-e").includes("\x1b[36m"));
  screen.tmux("resize-window", "-x", "120", "-y", "45");
  await screen.see(/30 31\n 0 [^]*31 [ .]+\[O\]/);
  screen.tmux("resize-window", "-x", "9", "-y", "3");
  screen.tmux("resize-window", "-x", "80", "-y", "24");
  await screen.see(/X's turn/);
  await quit(screen);
});

test("wide names line up, and the terminal is restored after Ctrl-Z, Ctrl-C and an error", async (t) => {
  const server = await startServer(t);
  const opponent = await peer(t, server, "李雷");
  opponent.send({ type: "play", games: 2, clock: { initial_ms: 600_000 } });
  await opponent.next("waiting");
  const screen = terminal(t);
  const play = `ttt play ${server.address} --clock 10+0 --games 2`;
  screen.keys(play, "Enter");
  await screen.see(/> O 李雷 {4}9:5\d {2}score 0\n {2}X pat {4}10:00 {2}score 0 {2}\(you\)/);
  screen.keys("C-z");
  await screen.see(/Stopped/);
  restored(screen);
  screen.keys("fg", "Enter");
  await screen.see(/Waiting for 李雷/);
  screen.keys("C-c");
  await screen.see(/Your seat is held/);
  restored(screen);

  screen.keys(
    `clear; ${play} --name other --tournament none`,
    "Enter",
    `ttt watch 99 --server ${server.address}`,
    "Enter",
  );
  await screen.see(/There is no such game/);
  restored(screen);
});

test("a game is watched and then stepped through", async (t) => {
  const server = await startServer(t);
  const ada = await peer(t, server, "Ada");
  ada.send({ type: "play", bot: "easy" });
  await ada.next("state");
  const screen = terminal(t);
  screen.keys(`ttt watch --server ${server.address} && ttt replay --server ${server.address}`, "Enter");
  await screen.see(/O Ada[^]*q: quit/);
  ada.send({ type: "move", row: 0, col: 0 });
  await ada.next((state) => state.ply === 2);
  ada.send({ type: "resign" });
  await screen.see(/Move 0 of 2/);
  screen.keys("Right", "Right");
  await screen.see(/Move 2 of 2/);
  screen.keys("Left");
  await screen.see(/\[O\][^]*Move 1 of 2/);
  screen.keys("q");
  await screen.see(/Ada resigned/);
});

test("a dumb terminal and --plain get lines of text", async (t) => {
  for (const command of ["TERM=dumb ttt local", "ttt local --plain"]) {
    const screen = terminal(t);
    screen.keys(command, "Enter");
    await screen.see(/---O's turn---\nEnter row and column:/);
    await quit(screen);
  }
});

test("friends who ask for different boards meet in the lobby, make offers and change the board", async (t) => {
  const server = await startServer(t);
  const bo = await peer(t, server, "Bo Lind");
  const screen = terminal(t);
  screen.keys(`ttt play ${server.address}`, "Enter");
  await screen.see(/Waiting for an opponent/);
  await bo.ask({ type: "play", rows: 4, cols: 4 });
  await screen.see(/\[1\] Bo Lind is waiting to play 4x4, 4 in a row/);
  screen.keys("1", "Enter");
  await bo.next("state");
  await bo.ask({ type: "move", row: 0, col: 0 });
  await screen.see(/Your turn/);
  assert.equal(screen.tmux("display", "-p", "#{window_bell_flag}").trim(), "1");
  await bo.ask({ type: "offer", what: "takeback" });
  await screen.see(/asks to take back a move/);
  screen.keys("accept", "Enter", "draw", "Enter");
  await bo.next("offered");
  await bo.ask({ type: "offer", what: "draw" });
  await screen.see(/Tie. The players agreed/);

  screen.keys("board gomoku", "Enter");
  assert.equal((await bo.next("challenged")).terms.rows, 15);
  await bo.ask({ type: "decline", player: "pat" });
  await screen.see(/Bo Lind declines your challenge/);
  screen.keys("challenge bo lind", "Enter");
  await screen.see(/has just declined that game[^]*board to change the game/);
  await bo.ask({ type: "challenge", player: "pat" });
  await screen.see(/Bo Lind challenges you to 3x3/);
  screen.keys("accept", "Enter");
  await bo.next("state");
  await bo.ask({ type: "resign" });
  await screen.see(/After 2 games: Bo Lind 0.5, pat 1.5/);
  await quit(screen);
});

test("a private player's challenges stay private, and a stranger never gets the room's name", async (t) => {
  const server = await startServer(t);
  const [bo, stranger] = [await peer(t, server, "Bo"), await peer(t, server, "Cy")];
  const screen = terminal(t);
  screen.keys(`ttt play ${server.address} --room secret --private --preset gomoku`, "Enter");
  await screen.see(/Waiting for an opponent in room/);
  screen.keys("challenge nobody", "Enter");
  await screen.see(/not here now[^]*Waiting for an opponent in room/);
  await bo.ask({ type: "play", room: "secret" });
  await bo.ask({ type: "resign" });
  await screen.see(/Type rematch/);
  for (const [board, rows] of [
    ["four", 6],
    ["9x9", 9],
  ]) {
    screen.keys(`board ${board}`, "Enter");
    const challenge = await bo.next("challenged");
    assert.deepEqual([challenge.terms.rows, challenge.private], [rows, true]);
  }
  await stranger.ask({ type: "play", rows: 5 });
  screen.keys("lobby", "Enter");
  await screen.see(/Cy is waiting to play 5x3[^]*Here: \[2\] Bo/);
  screen.keys("challenge cy", "Enter");
  await stranger.next("challenged");
  const state = await stranger.ask({ type: "accept", player: "pat" });
  assert.ok(state.private && state.room !== "secret");
  await quit(screen);
});

test("a room's terms are shown, and a clock that was not asked for waits for Enter", async (t) => {
  const server = await startServer(t);
  const bo = await peer(t, server, "Bo");
  await bo.ask({ type: "play", room: "den", rows: 4, cols: 4, clock: { initial_ms: 600_000 } });
  const screen = terminal(t);
  const play = `clear; ttt play ${server.address} --room den`;
  screen.keys(play, "Enter");
  await screen.see(/Bo is waiting in room den to play 4x4[^]*Press Enter to join/);
  await quit(screen);
  assert.deepEqual((await bo.ask({ type: "list" })).games, []);

  screen.keys(play, "Enter");
  await screen.see(/Press Enter to join/);
  screen.keys("Enter");
  const { game } = await bo.next("state");
  await bo.ask({ type: "offer", what: "draw", game });
  await bo.ask({ type: "move", game, row: 0, col: 0 });
  await screen.see(/Your turn/);
  screen.keys("accept", "Enter");
  await screen.see(/agreed/i);
  await quit(screen);
});

test("a paused tournament's game says that its clocks stand still", async (t) => {
  const server = await startServer(t);
  const teacher = await peer(t, server, "teacher", { guest: true, admin_key: KEY });
  const order = (type, more) => teacher.ask({ type, tournament: "Cup", ...more });
  await order("create_tournament", { format: "round_robin" });
  const screen = terminal(t);
  screen.keys(`ttt play ${server.address} --tournament Cup`, "Enter");
  await screen.see(/entered in Cup/);
  await order("add_bot", { bot: "easy" });
  await order("start_tournament");
  await screen.see(/Your turn/);
  await order("pause_tournament");
  await screen.see(/Paused: the clocks stand still/);
  await order("resume_tournament");
  await screen.see(/^(?![^]*Paused)[^]*Your turn/);
  await quit(screen);
});

test("a series keeps each final position in sight, and a spectator follows it", async (t) => {
  const server = await startServer(t);
  const [screen, fan] = [terminal(t), terminal(t)];
  const bo = await peer(t, server, "Bo");
  await bo.ask({ type: "play", games: 2 });
  screen.keys(`ttt play ${server.address} --games 2`, "Enter");
  await bo.next("state");
  fan.keys(`ttt watch --plain --server ${server.address}`, "Enter");
  await fan.see(/Game 1 of 2/);
  await bo.ask({ type: "move", game: 1, row: 2, col: 2 });
  await bo.ask({ type: "resign", game: 1 });
  await screen.see(/\[O\][^]*The next game has begun[^]*You win! Bo resigned/);
  await screen.see(/game 2 of 2[^]*Last game: you won/);
  await fan.see(/Game 2 of 2/);
  await quit(screen);
  await fan.see(/[#$]\s*$/);
});

test("a knockout that ends level says how it was settled", async (t) => {
  const server = await startServer(t);
  const admin = await peer(t, server, "admin", { guest: true, admin_key: KEY });
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "knockout", break_ms: 0 });
  const bo = await peer(t, server, "Bo");
  await bo.ask({ type: "enter", tournament: "Cup" });
  const screen = terminal(t);
  screen.keys(`ttt play ${server.address} --tournament Cup`, "Enter");
  await screen.see(/Waiting for the tournament to start/);
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  for (let news; (news = await bo.next((each) => each.result === null || each.type === "tournament_over")).game;)
    await admin.ask({ type: "correct_result", tournament: "Cup", game: news.game, result: "tie" });
  await screen.see(/Round 1 ended level. \w+ won it by (using less thinking time|having entered first)[^]*Cup is over/);
});

test("a person gets coordinates on a large plain board, and changes it without quitting", async (t) => {
  const screen = terminal(t);
  screen.keys("ttt local --plain", "Enter");
  await screen.see(/Enter row and column/);
  screen.keys("board 4x12", "Enter", "3 11", "Enter");
  await screen.see(/ 9 10 11\n 0 [^]*\n 3( {2}\.){11} {2}O\n/);
  await quit(screen);
});

test("a cell is named by a letter or by one digit, and the labels follow", async (t) => {
  const screen = terminal(t);
  screen.keys("ttt local", "Enter");
  await screen.see(/ 0 {2}1 │ 2 │ 3\n[^]*1-9 or b2/);
  screen.keys("1", "Enter", "11", "Enter");
  await screen.see(/ 0 \[O\]│ 2 │ 3\n[^]* 4 │ 5 │ 6\n[^]*Type a row and a column/);
  screen.keys("c2");
  await screen.see(/ {4}a {3}b {3}c\n 1 \[O\]/);
  screen.keys("Enter", "Left", "Enter");
  await screen.see(/ {4}a {3}b {3}c\n[^]* 2 {2}4 │\[O\]│ X\n/);
  await quit(screen);
});

test("someone who waits plays the computer, reviews the game and changes the level", async (t) => {
  const server = await startServer(t);
  for (const start of [`ttt play ${server.address}`, "ttt local"]) {
    const screen = terminal(t);
    screen.keys(start, "Enter");
    await screen.see(/Type: .*computer.*help quit/);
    screen.keys("computer hard", "Enter");
    await screen.see(/hard bot[^]*Your turn[^]*hint resign help quit/);
    screen.keys("a1", "Enter");
    await screen.see(/\[X\][^]*Your turn/);
    screen.keys("b1", "Enter");
    await screen.see(/ 1 {2}O │ O │\[X\][^]*Your turn/);
    screen.keys("c3", "Enter");
    await screen.see(/You lose\.[^]*\n Type: rematch review easier/);
    screen.keys("review", "Enter");
    await screen.see(/Verdict: [^]*Move 0 of 6[^]*m: next mistake/);
    screen.keys("m");
    await screen.see(/ 3 {2}\+ │[^]*\nThe game was thrown away at move 5 \(O c3\)\. Better was a3/);
    screen.keys("Left");
    await screen.see(/Move 4 of 6/);
    screen.keys("Escape");
    await screen.see(/\*X\*[^]*Type rematch[^]*You lose/);
    screen.keys("level 2", "Enter");
    await screen.see(/level2 bot[^]*Your turn/);
    await quit(screen);
  }
});

test("in every preset, the whole board stays in sight beside all that is said", async (t) => {
  const server = await startServer(t);
  const screen = terminal(t);
  screen.keys(`ttt play ${server.address}`, "Enter");
  await screen.see(/Waiting for an opponent/);
  screen.keys("computer 1", "Enter");
  await screen.see(/Your turn/);
  screen.keys("resign", "Enter");
  for (const [preset, rows] of Object.entries({
    classic: 3,
    four: 6,
    gomoku: 15,
    blitz: 15,
    connect4: 6,
    ultimate: 9,
  })) {
    const wholeBoard = new RegExp(
      Array.from({ length: rows }, (_, row) => `\n${String(row).padStart(2)}\\b`).join("[^]*"),
    );
    await screen.see(/You lose/);
    for (const [line, answer] of [
      [`board ${preset}`, /Your turn/],
      ["help", /The top left cell[^]*Leave|Drop in column[^]*Leave/],
      ["rules", /Take turns[^]*is a tie|Three in a row[^]*open one/],
      ["hint", /Hint: /],
      ["resign", /Type rematch[^]*level2/],
      ["help", /Play again[^]*Leave/],
      ["transfer", /The code[^]*#\/transfer\/\w{3}-\w{3}-\w{3}\n.*--transfer/],
      ["signout", /This computer will[^]*go on/],
    ]) {
      screen.keys(line, "Enter");
      await screen.see(answer);
      assert.match(screen.screen(), wholeBoard, `${line} in ${preset}`);
    }
  }
  await quit(screen);
});

test("a friend who is offered another game never reads that the other has left", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [terminal(t), terminal(t)];
  ada.keys(`ttt play ${server.address} --name Ada`, "Enter");
  await ada.see(/Waiting for an opponent/);
  bo.keys(`ttt play ${server.address} --name Bo`, "Enter");
  await bo.see(/Waiting for Ada/);
  bo.keys("resign", "Enter", "rematch", "Enter");
  await ada.see(/Bo offers a rematch[^]*You win! Bo resigned/);
  ada.keys("board gomoku", "Enter");
  await bo.see(/Ada challenges you to 15x15[^]*Type: accept decline/);
  bo.keys("decline", "Enter");
  await ada.see(/Bo declines your challenge/);
  ada.keys("board four", "Enter", "board connect4", "Enter");
  await bo.see(/Ada challenges you to 6x7/);
  assert.doesNotMatch(bo.screen(), /left/);
  bo.keys("accept", "Enter");
  await bo.see(/6x7[^]*Your turn/);
  await quit(ada);
  await bo.see(/No result\. A player left/);
  await quit(bo);
  bo.keys(`clear; ttt games --server ${server.address}`, "Enter");
  await bo.see(/6x7 gravity +0 +no result[^]*3x3 +0 +X resigned/);
});
