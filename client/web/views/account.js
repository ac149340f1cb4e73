// The parts of a page that are about whose browser this is.
import { setRemembered, signOut } from "../app/account.js";
import { isStillToBeAsked } from "../app/remembering.js";
import { goToRunningGame, takeSeatAndWait } from "../app/seating.js";
import { askUser, confirmed, state } from "../app/state.js";
import { allLabCode, isKept } from "../app/storage.js";
import { claimAll, discardUnclaimedData, unclaimedData } from "../app/unclaimed_data.js";
import { anyTabHasUnsavedDraft } from "../app/unsaved_tabs.js";
import { div, h, paragraph } from "./dom.js";
import { checkbox, ticked } from "./forms.js";
import { button, card, PRIMARY, row, soft } from "./widgets.js";

export const OWN_COMPUTER = "This is my own computer: keep me signed in";
const REMEMBER_ME = "Remember me on this device?";

export const keepBox = () => checkbox(OWN_COMPUTER, ticked(isKept(), setRemembered));

/** Neither answer is the default, since either may be the wrong one. @param {(keep: boolean) => void} answer */
export const rememberQuestion = (answer) =>
  div(
    "stack remember",
    h("h2", { tabindex: -1 }, REMEMBER_ME),
    soft(
      "With yes, your name and your games are here next time. With no, they go when you close this tab, though a game in progress waits a little. Choose no on a shared computer.",
    ),
    div(
      "pair",
      button("Yes, remember me", () => answer(true)),
      button("No, forget me", () => answer(false)),
    ),
  );

/** @returns {Promise<boolean | undefined>} Nothing if the user backs out. */
export async function askToRemember() {
  const answer = await askUser({ text: REMEMBER_ME, form: "remember" });
  return answer === undefined ? undefined : answer === "yes";
}

/** The same question in the page, for someone who started to play with no name. */
export const rememberCard = () =>
  isStillToBeAsked() && h("section", { class: "card" }, rememberQuestion(setRemembered));

/** The same in one line, to go with the result of such a player's first game. */
export const rememberLine = () =>
  isStillToBeAsked() &&
  div(
    "asking",
    paragraph(REMEMBER_ME),
    div(
      "pair",
      button("Yes", () => setRemembered(true)),
      button("No", () => setRemembered(false)),
    ),
  );

export async function confirmSignOut() {
  const { account, seat, bot } = state;
  const isTyped = account && !account.code;
  const losses = [
    isTyped && `You lose your games and scores as ${account.name}, unless you have taken that name to another device.`,
    seat?.isPlaying && "Your game is not over.",
    isTyped &&
      seat?.possibleTournament &&
      `Only your teacher could give you back your place in ${seat.possibleTournament}.`,
    bot?.seat.possibleTournament && `Your bot stops playing in ${bot.seat.possibleTournament}.`,
    allLabCode().length > 0 && "Your bot's code will be removed from this computer.",
    anyTabHasUnsavedDraft() && "Your latest changes in the lab are not saved yet, and will be lost.",
  ].filter((loss) => loss);
  if (losses.length === 0 || (await confirmed(`${losses.join(" ")} Sign out?`, "Yes, sign out"))) signOut();
}

/** Asks whether the unclaimed data in this browser is the user's. Someone who is signed in is offered only the lab's code. */
export function unclaimedDataView() {
  const found = unclaimedData();
  if (!found || (state.account && !found.hasCode)) return undefined;
  const name = (!state.account && found.name) || found.botName;
  const asPlayer = !state.account && found.name;
  const aboutBot = `This browser has a bot${name ? ` called ${name}` : ""} from before.`;
  return card(
    asPlayer ? `Are you ${name}?` : "Is this your bot?",
    paragraph(asPlayer ? `${name} used this browser last.` : aboutBot),
    paragraph(`Unless you tick this box, ${asPlayer ? "it all" : "the bot's code"} goes when you close the tab.`),
    keepBox(),
    row(
      button(asPlayer ? `Continue as ${name}` : "Continue with that bot", claimAll, PRIMARY),
      button("That is not me", discardUnclaimedData),
    ),
    soft(`If it is not you, the name${found.hasCode ? " and the bot's code are" : " is"} removed from this browser.`),
  );
}

export function elsewhereView() {
  if (!state.seatIsElsewhere) return undefined;
  const ifStolen = state.account?.code ? " If that is not you, tell your teacher." : "";
  const text = state.seatIsWaiting
    ? "Your game is waiting for you."
    : `You are playing somewhere else now, perhaps in another tab.${ifStolen}`;
  return div("card stack centre", paragraph(text), button("Play here instead", playHere, PRIMARY));
}

const playHere = () => takeSeatAndWait().then(goToRunningGame);
