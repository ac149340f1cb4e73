// The worker that runs a pupil's code. The server sends this file with a policy that allows no network and no other script.

// With these gone, it has nowhere to keep anything and nobody to talk to but the lab.
for (const name of ["indexedDB", "caches", "BroadcastChannel", "navigator"]) {
  for (let holder = globalThis; holder; holder = Object.getPrototypeOf(holder)) Reflect.deleteProperty(holder, name);
}

const reply = postMessage.bind(globalThis);

// Errors are left to reach this handler, because a syntax error's line is given nowhere else.
addEventListener("error", (event) => {
  event.preventDefault();
  const line =
    /your-bot\.js:(\d+)/.exec(event.error?.stack)?.[1] ?? (event.error instanceof SyntaxError ? event.lineno : 0);
  reply({ problem: String(event.error ?? event.message), line: Number(line) });
});

/** @type {Function | undefined} */
let chooseMove;

addEventListener("message", ({ data: { code, board, me, k } }) => {
  chooseMove ??= (0, eval)(
    `(() => {${code}\n;return typeof chooseMove === "function" ? chooseMove : undefined; })()\n//# sourceURL=your-bot.js`,
  );
  reply(chooseMove ? { move: chooseMove(board, me, k) } : { problem: "Define a function called chooseMove." });
});
