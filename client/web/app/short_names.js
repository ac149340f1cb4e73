// Names as a teacher would shorten them for a wall: "Ada L.", or "Ada Li." and "Ada Lu." if there are two.

const LONGEST = 14;

/** @param {string} word @param {number} letters */
function clipped(word, letters) {
  const all = word.match(/\P{M}\p{M}*/gu) ?? [];
  return all.length > letters + 1 || (letters === 1 && all.length > 1) ? `${all.slice(0, letters).join("")}.` : word;
}

/** The ways to write a name, from the one that is preferred to the whole of it. @param {string} name */
function formsOf(name) {
  if ([...name].length <= LONGEST) return [name];
  const [, bare, suffix] = /^(.*?)((?: \((?:\d+|bot)\))*)$/su.exec(name) ?? ["", name, ""];
  const words = bare.split(/,\s*/).reverse().join(" ").split(/\s+/).filter(Boolean); // "Lind, Ada" is Ada Lind.
  const [given = bare, family] = [words[0], words.length > 1 ? words.at(-1) : undefined];
  // "Anne-Sophie-Marie" is "Anne-S." before it is cut.
  const first = [...given].length > LONGEST - 2 ? given.replace(/(-\P{M}\p{M}*).+/u, "$1.") : given;
  if (!family) return [first + suffix, name];
  const middles = words.slice(1, -1).map((word) => clipped(word, 1));
  const forms = [
    `${first} ${clipped(family, 1)}`,
    ...[2, 3].map((letters) => `${first} ${clipped(family, letters)}`),
    [first, ...middles, clipped(family, 1)].join(" "),
    `${given} ${family}`,
  ];
  return [...([...(forms[0] + suffix)].length > LONGEST ? [first] : []), ...forms]
    .map((form) => form + suffix)
    .concat(name);
}

/** @param {string[]} names @returns {(name: string) => string} No two of `names` come out the same. */
export function shortener(names) {
  const forms = new Map([...new Set(names)].map((name) => [name, formsOf(name)]));
  for (let isSettled = false; !isSettled;) {
    /** @type {Map<string, number>} */
    const uses = new Map();
    for (const [form] of forms.values()) uses.set(form, (uses.get(form) ?? 0) + 1);
    const shared = [...forms.values()].filter((own) => own.length > 1 && uses.get(own[0]) !== 1);
    for (const own of shared) own.shift();
    isSettled = shared.length === 0;
  }
  return (name) => forms.get(name)?.[0] ?? formsOf(name)[0];
}
