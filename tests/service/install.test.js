import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { BIN, folder } from "../screens/support.js";
import { ROOT, run } from "./support.js";

function install(t) {
  const prefix = folder(t);
  execFileSync("cmake", ["--install", `${BIN}/..`, "--prefix", prefix]);
  return prefix;
}

test("the installed unit starts the installed server", (t) => {
  const prefix = install(t);
  const program = readFileSync(`${prefix}/lib/systemd/system/ttt-server.service`, "utf8").match(/ExecStart=(.*)/)[1];
  assert.equal(program, `${prefix}/bin/ttt-server`);
  assert.match(execFileSync(program, ["--version"], { encoding: "utf8" }), /^ttt-server \d/);
});

test("the worker's unit starts the installed ttt with the server's key, at the server's port", (t) => {
  const prefix = install(t);
  const unit = readFileSync(`${prefix}/lib/systemd/system/ttt-worker.service`, "utf8");
  const script = unit.match(/ExecStart=\/bin\/sh -c '([^']*)'/)[1].replaceAll("$$", "$");
  writeFileSync(`${prefix}/worker-key`, "the key\n");
  writeFileSync(`${prefix}/bin/ttt`, '#!/bin/sh\necho "$TTT_WORKER_KEY: $*"');
  const env = { PATH: process.env.PATH, CREDENTIALS_DIRECTORY: prefix, TTT_PORT: "4000" };
  assert.equal(
    execFileSync("sh", ["-c", script], { env, encoding: "utf8" }),
    "the key: worker --quiet --server 127.0.0.1:4000\n",
  );
});

test("the man pages render without warnings, and cover nested commands", (t) => {
  const prefix = install(t);
  for (const [page, text] of [
    ["ttt", /ttt tournament create[^]*--roster FILE/],
    ["ttt-server", /--tls-cert FILE[^]*TTT_TLS_CERT/],
  ]) {
    const env = { PATH: process.env.PATH, LC_ALL: "C" };
    const { stdout, stderr } = spawnSync("man", ["--warnings", "-M", `${prefix}/share/man`, page], {
      env,
      encoding: "utf8",
    });
    assert.equal(stderr, "");
    assert.match(stdout, text);
  }
});

test("bash and zsh complete commands, flags and their values", (t) => {
  const prefix = install(t);
  const shells = {
    bash: `source ${prefix}/share/bash-completion/completions/ttt
      COMP_WORDS=(ttt "$@") COMP_CWORD=$#; _ttt; echo "\${COMPREPLY[@]}"`,
    zsh: `fpath=(${prefix}/share/zsh/site-functions); autoload _ttt
      compadd() { shift; echo \${(M)@:#$words[-1]*} }; words=(ttt "$@") CURRENT=$#words; _ttt`,
  };
  for (const [shell, script] of Object.entries(shells)) {
    const complete = (line) => execFileSync(shell, ["-c", script, shell, ...line.split(" ")], { encoding: "utf8" });
    assert.equal(complete("tou"), "tournament\n");
    assert.equal(complete("tournament create 7b --ros"), "--roster\n");
    assert.equal(
      complete("local --bot "),
      "random easy medium hard level1 level2 level3 level4 level5 level6 level7 level8 level9 level10\n",
    );
    assert.equal(complete("new j"), "java javascript\n");
  }
});

test("docs/server/operations.md has a row for every flag of the server", async (t) => {
  const page = readFileSync(`${ROOT}docs/server/operations.md`, "utf8");
  const flags = (await run(t, "ttt-server", ["--help"])).output.match(/(?<=^ +)--[a-z-]+/gm);
  assert.ok(flags.includes("--port"));
  for (const flag of flags) assert.ok(page.includes(`\`${flag}`), flag);
});
