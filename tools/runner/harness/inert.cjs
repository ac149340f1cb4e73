// A stand-in for what a demonstration uses and a bot does not need.

/** Properties that a script may follow in a loop until there is nothing more. */
const ENDS_OF_LOOPS = /^(then|firstChild|lastChild|\w+ElementChild|\w+Sibling|parent(Node|Element)|hasChildNodes)$/;

/** Stands for any part of a page, or of a library. It can be read, set and called, and it does nothing. @type {any} */
const inert = new Proxy(function () {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => "";
    if (name === Symbol.iterator) return function* () {};
    if (name === Symbol.asyncIterator) return async function* () {};
    return typeof name === "string" && !ENDS_OF_LOOPS.test(name) ? inert : undefined;
  },
  set: () => true,
  apply: () => inert,
  construct: () => inert,
});

module.exports = { inert };
