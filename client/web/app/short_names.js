// Names as a teacher would shorten them for a wall: "Ada L.", or "Ada Li." and "Ada Lu." if there are two. A shortened
// name always keeps what tells it from the other names.

const LONGEST = 14;

/**
 * A word, or a piece of a hyphenated word. `word` counts the name's words from 0.
 * @typedef {{letters: string[], folded: string[], word: number}} Part
 * @typedef {{whole: string, parts: Part[], suffix: string}} Name The suffix, such as " (2)" or " (bot)", is never cut.
 * @typedef {number[]} Cut How many letters of each part are kept.
 */

/** A number counts as one letter, so that it is never cut. @param {string} text */
const lettersOf = (text) => text.match(/\d+|\P{M}\p{M}*/gu) ?? [];

/** @param {string} text */
const lengthOf = (text) => [...text.normalize()].length;

/** @param {string} whole @returns {Name} */
function parse(whole) {
  const [, bare, suffix] = /^(.*?)((?: \((?:\d+|bot)\))*)$/su.exec(whole) ?? ["", whole, ""];
  const words = bare.split(/,\s*/).reverse().join(" ").split(/\s+/).filter(Boolean); // "Lind, Ada" is Ada Lind.
  const parts = words.flatMap((text, word) =>
    text
      .split("-")
      .filter(Boolean)
      .map(lettersOf)
      .map((letters) => ({ letters, folded: letters.map((letter) => letter.toLowerCase()), word })),
  );
  return { whole, parts, suffix };
}

/** A full stop is as long as one letter, so a part that would lose only one stays whole. @param {Part} part @param {number} kept */
const isWhole = ({ letters }, kept) => kept > 0 && kept + 1 >= letters.length;

/** @param {Name} name @param {Cut} cut @param {boolean} [elides] Whether a long part loses its middle. */
function write({ parts, suffix }, cut, elides = false) {
  const shown = parts.flatMap((part, index) => {
    if (cut[index] === 0) return [];
    const [letters, stop] = isWhole(part, cut[index]) ? [part.letters, ""] : [part.letters.slice(0, cut[index]), "."];
    const text = elides && letters.length > 5 ? [letters[0], "…", ...letters.slice(-3)] : letters;
    return { text: text.join("") + stop, word: part.word };
  });
  const joint = (/** @type {number} */ index) =>
    index === 0 ? "" : shown[index - 1].word === shown[index].word ? "-" : " ";
  return shown.map(({ text }, index) => joint(index) + text).join("") + suffix;
}

/** Whether a reader could take the cut name for `other`. @param {Name} name @param {Cut} cut @param {Name} other */
function couldBe(name, cut, other) {
  let next = 0;
  return name.parts.every((part, index) => {
    if (cut[index] === 0) return true;
    const matches = (/** @type {Part} */ { folded }) =>
      isWhole(part, cut[index])
        ? folded.join("") === part.folded.join("")
        : part.folded.slice(0, cut[index]).every((letter, at) => letter === folded[at]);
    const found = other.parts.findIndex((each, at) => at >= next && matches(each));
    next = found + 1;
    return index === 0 ? found === 0 : found >= 0;
  });
}

/** Keeps as few more letters as it takes to tell `name` from `other`. @param {Name} name @param {Cut} cut @param {Name} other */
function toldFrom(name, cut, other) {
  const all = name.parts.map(({ letters }) => letters.length);
  if (!couldBe(name, cut, other) || couldBe(name, all, other)) return cut;
  const longer = name.parts.flatMap((_, index) => {
    const more = [...cut];
    while (more[index] < all[index] && couldBe(name, more, other)) more[index]++;
    return couldBe(name, more, other) ? [] : [more];
  });
  // Of two that are as short, the one that adds to a later word is taken, since that is the family's name.
  return longer.reverse().sort((a, b) => write(name, a).length - write(name, b).length)[0] ?? all;
}

/** The usual ways to cut a name, from the one that is preferred to the shortest. @param {Name} name @param {Name[]} others */
function plainCuts(name, others) {
  const { parts } = name;
  const lastWord = parts.at(-1)?.word ?? 0;
  // The initial of "Al-Farsi" is "Al-F.".
  const initials = parts.findIndex(({ word, letters }) => word === lastWord && letters.length > 2);
  const familyInitial = (/** @type {Part} */ { word }, /** @type {number} */ index) =>
    word === lastWord && word > 0 && (initials < 0 || index <= initials) ? 1 : 0;
  const givenAlone = parts.map(({ word, letters }) => (word === 0 ? letters.length : 0));
  const withInitial = parts.map((part, index) => givenAlone[index] || familyInitial(part, index));
  // "Anne-Sophie-Marie" becomes "Anne-S." and then "An.".
  const clipped = (/** @type {number} */ letters, /** @type {number} */ second) =>
    parts.map((part, index) =>
      index === 0 ? letters : index === 1 && part.word === 0 ? second : familyInitial(part, index),
    );
  const first = parts[0].letters.length;
  const fits = (/** @type {Cut} */ cut) => lengthOf(write({ ...name, suffix: "" }, cut)) <= LONGEST - 2;
  return [
    ...(lengthOf(write(name, withInitial)) <= LONGEST ? [withInitial] : []),
    ...(fits(givenAlone) && !others.some((other) => couldBe(name, givenAlone, other)) ? [givenAlone] : []),
    clipped(first, 1),
    ...Array.from({ length: first }, (_, lost) => clipped(first - lost, 0)),
  ];
}

/** @param {Name} name @param {Name[]} all */
function formsOf(name, all) {
  const isLike = (/** @type {Name} */ other) =>
    other.whole !== name.whole && other.suffix === name.suffix && other.parts[0]?.folded[0] === name.parts[0].folded[0];
  const others = name.parts.length > 0 ? all.filter(isLike) : [];
  const spelling = (/** @type {Name} */ { parts }) => parts.map(({ folded }) => folded.join("")).join(" ");
  if (name.parts.length === 0 || others.some((other) => spelling(other) === spelling(name))) return [name.whole];

  const cuts = plainCuts(name, others).map((plain) => others.reduce((cut, other) => toldFrom(name, cut, other), plain));
  const forms = [...(lengthOf(name.whole) <= LONGEST ? [name.whole] : []), ...cuts.map((cut) => write(name, cut))];
  // What tells "Christopherson" from "Christophersen" is at the end, so the last resort leaves out the middle.
  const shortest = cuts[cuts.length - 1];
  const elided = write(name, shortest, true);
  if (
    !others.some(
      (other) =>
        write(
          other,
          other.parts.map((_, index) => shortest[index] ?? 0),
          true,
        ) === elided,
    )
  )
    forms.push(elided);
  return forms.filter((form, index) => forms.slice(0, index).every((earlier) => earlier.length > form.length));
}

/**
 * @param {string[]} names
 * @returns {(name: string) => string[]} Gives the ways to write a name, from the one that is preferred to the shortest.
 *   Each of them tells it from all the other `names`.
 */
export function shortener(names) {
  const all = [...new Set(names)].map(parse);
  /** @type {Map<string, string[]>} */
  const known = new Map();
  return (name) => {
    const forms = known.get(name) ?? formsOf(parse(name), all);
    known.set(name, forms);
    return forms;
  };
}
