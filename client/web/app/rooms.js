// Rooms and their links. A link carries the room's privacy and terms, so it gives the same game whoever opens it first.
/** @import {PlayRequest} from "../protocol.js" */
import { route } from "./address.js";
import { termsInAddress } from "./presets.js";

const LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

/** The name is the key to a private room's games, so it must not be guessed. */
export const randomRoom = () =>
  [...crypto.getRandomValues(new Uint32Array(10))].map((number) => LETTERS[number % LETTERS.length]).join("");

/** @param {PlayRequest} wish */
export const roomRoute = (wish) => route("room", wish.room, wish.private ? "private" : "public", termsInAddress(wish));
