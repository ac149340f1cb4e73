// The worker that runs a pupil's code, for the lab and for `ttt grade --sandbox browser`. It is sent with a policy that
// allows no network, so app/sandboxed_code.js hands it the program and the files of tools/runner/harness.

// With these gone, it has nowhere to keep anything and nobody to talk to but its page.
for (const name of [
  "indexedDB",
  "caches",
  "BroadcastChannel",
  "navigator",
  "webkitRequestFileSystem",
  "webkitRequestFileSystemSync",
  "webkitResolveLocalFileSystemURL",
  "webkitResolveLocalFileSystemSyncURL",
]) {
  for (let holder = globalThis; holder; holder = Object.getPrototypeOf(holder)) Reflect.deleteProperty(holder, name);
}

// The rest is in a block, so that the pupil's code neither sees these names nor clashes with them.
{
  const MOST_PRINTS_A_QUESTION = 100;
  const LONGEST_PRINT = 1000;
  const reply = postMessage.bind(globalThis);

  /** @type {(question: string) => Promise<string>} */
  let answerTo;
  let prints = 0;
  let charactersLeft = 0;

  /** @param {string} text */
  const print = (text) => {
    if (charactersLeft <= 0 || ++prints > MOST_PRINTS_A_QUESTION + 1) return;
    const shortened = text.length > LONGEST_PRINT ? `${text.slice(0, LONGEST_PRINT)}…\n` : text;
    const printed = prints > MOST_PRINTS_A_QUESTION ? "(The rest of this move's lines are left out.)\n" : shortened;
    charactersLeft -= printed.length;
    reply({ printed });
  };

  /** Gives the harness's files a `require` for each other. @param {Record<string, string>} harness */
  const requireFrom = (harness) => {
    const loaded = new Map();
    /** @param {string} name @returns {any} */
    const require = (name) => {
      if (name.startsWith("node:")) return require("./browser_node.cjs").libraries[name.slice("node:".length)];
      if (!loaded.has(name)) {
        loaded.set(name, {});
        Function("module", "require", harness[name.slice("./".length)])(loaded.get(name), require);
      }
      return loaded.get(name).exports;
    };
    return require;
  };

  addEventListener("message", async ({ data: { question, harness, program, python, mostPrinted } }) => {
    prints = 0;
    try {
      if (question !== undefined) return reply({ answer: await answerTo(question) });
      const start = requireFrom(harness)(`./browser_${program?.language ?? "python"}.cjs`);
      if (!program) return reply({ python: await start.makeSnapshot(python, harness) });
      charactersLeft = mostPrinted;
      answerTo = await start(program, print, python);
      reply({});
    } catch (error) {
      reply({ crash: String(error) });
    }
  });
  reply({});
}
