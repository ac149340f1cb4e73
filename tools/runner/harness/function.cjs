// Plays a pupil's chooseMove for ttt, on standard input and output: node function.cjs FILE.
const readline = require("node:readline");

const { makePlayer } = require("./answers.cjs");
const { describe, errorsInLoading, load } = require("./loading.cjs");

const writeAnswer = process.stdout.write.bind(process.stdout);

async function main() {
  const replyTo = makePlayer({ load, describe, errorsInLoading });
  for await (const question of readline.createInterface({ input: process.stdin }))
    writeAnswer(`\nttt: ${await replyTo(question)}\n`);
}

main();
