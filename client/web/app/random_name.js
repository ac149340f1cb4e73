// Rooms and their links. A link carries the room's privacy and terms, so it gives the same game whoever opens it first.
/** @import {PlayRequest} from "../protocol.js" */
import { route } from "./address.js";
import { termsInAddress } from "./presets.js";

const LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

/** Nobody can guess it, so it may be the name of a private room, which is the key to its games. */
export const randomName = () =>
  [...crypto.getRandomValues(new Uint32Array(10))].map((number) => LETTERS[number % LETTERS.length]).join("");

/** @param {PlayRequest} wish */
export const roomRoute = (wish) => route("room", wish.room, wish.private ? "private" : "public", termsInAddress(wish));
