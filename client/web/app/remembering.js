// Whom this device remembers. Each player is asked once, and one player's answer never decides for another.
import { storageIsBlocked } from "./site_storage.js";
import { state } from "./state.js";
import { isKept, keptPersonal, nameKey, perDevice, setKept, tokenOf } from "./storage.js";

/** The tokens of those who were remembered here until another player asked to be. Typing the name brings one back. */
const formerPlayers = () => new Map(perDevice.get("formerPlayers"));

/** @param {Map<string, string>} players @param {string} name */
const spellingIn = (players, name) => [...players.keys()].find((each) => nameKey(each) === nameKey(name)) ?? name;

/** @param {Map<string, string>} players */
const saveFormerPlayers = (players) => perDevice.set("formerPlayers", players.size ? [...players] : undefined);

/** A member's token is never given out by name. @param {string} name */
export function rememberedToken(name) {
  const kept = keptPersonal.get("account")?.code ? [] : keptPersonal.get("tokens");
  return new Map(kept).get(nameKey(name)) ?? formerPlayers().get(spellingIn(formerPlayers(), name));
}

/** Those whom the device remembers, other than this tab's player. */
export function othersRemembered() {
  const kept = keptPersonal.get("account");
  const names = [...(kept && !kept.code ? [kept.name] : []), ...formerPlayers().keys()];
  return names.filter((name) => nameKey(name) !== nameKey(state.account?.name ?? ""));
}

/** Whether the device is known to be its user's own before anyone has signed in, as the lab lets them say. */
export const isOwnDevice = () => isKept() && !state.account;

/** Whether someone who types this name has answered already, or could not be remembered anyway. @param {string} name */
export const hasAnswered = (name) =>
  storageIsBlocked || isOwnDevice() || Boolean(rememberedToken(name) ?? tokenOf(name));

/** Someone who plays with no name is not asked until they have something to lose. */
export function isStillToBeAsked() {
  const { account } = state;
  return Boolean(account && !account.code && !account.wasAsked && !isKept() && !storageIsBlocked);
}

/** Keeps this tab's data on the device, for the player of that name. @param {string} name */
export function rememberOnDevice(name) {
  const players = formerPlayers();
  const earlier = keptPersonal.get("account");
  const token = earlier && !earlier.code && rememberedToken(earlier.name);
  if (earlier && token) players.set(earlier.name, token);
  players.delete(spellingIn(players, name));
  saveFormerPlayers(players);
  setKept(true);
}
