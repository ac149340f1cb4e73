// Random names, for private rooms and for telling accounts and tabs apart.

const LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

/** Nobody can guess it, so it may be the name of a private room, which is the key to its games. */
export const randomName = () =>
  [...crypto.getRandomValues(new Uint32Array(10))].map((number) => LETTERS[number % LETTERS.length]).join("");
