// Takes a player to their game when it begins, and tells them what they miss while they are on another page.
/** @import {News} from "./types.js" */
import { goTo, partsOfAddress } from "../address.js";
import { notify, notifyError, state } from "../state.js";
import { newsText } from "./wording.js";

/** @param {News} news */
export function routeFor(news) {
  const [page] = partsOfAddress();
  // Someone who is typing in the lab is only reminded of their game.
  if (news.type === "agreed" || (news.type === "game_began" && news.wasAwaited && page !== "lab")) goTo("play");
  if (news.type === "position")
    state.hasUnseenResult = Boolean(news.state.result) && page !== "play" && page !== "game";
  if (news.type === "not_agreed") notifyError(news.error);
  if (news.type === "wish_refused" && news.refusal.type === "declined" && page !== "play") notify(newsText(news) ?? "");
}
