// The parts of a page that are about whose browser this is.
import { takeSeat } from "../app/session.js";
import { state } from "../app/state.js";
import { isKept, setKept } from "../app/storage.js";
import { continueAsBefore, discardLeftovers, leftovers } from "../app/unclaimed_data.js";
import { h } from "./dom.js";
import { button, card, checkbox, PRIMARY, row, soft, ticked } from "./widgets.js";

export const keepBox = () => checkbox("This is my own computer: keep me signed in", ticked(isKept(), setKept));

/** Offers what the first release left in this browser. To someone who is signed in, it offers only the lab's code. */
export function leftoversView() {
  const found = leftovers();
  if (!found || (state.account && !found.hasCode)) return undefined;
  const name = (!state.account && found.name) || found.botName;
  const asPlayer = !state.account && found.name;
  return card(
    asPlayer ? `Are you ${name}?` : "Is this your bot?",
    h(
      "p",
      {},
      asPlayer
        ? `${name} used this browser last.`
        : `This browser has a bot${name ? ` called ${name}` : ""} from before.`,
    ),
    found.hasCode && h("p", {}, "Unless you tick this box, the bot's code goes when you close the tab."),
    keepBox(),
    row(
      button(asPlayer ? `Continue as ${name}` : "Continue with that bot", continueAsBefore, PRIMARY),
      button("That is not me", discardLeftovers),
    ),
    soft(`If it is not you, the name${found.hasCode ? " and the bot's code are" : " is"} removed from this browser.`),
  );
}

export const elsewhereView = () =>
  state.seatIsElsewhere &&
  h(
    "div",
    { class: "card stack centre" },
    h("p", {}, "You are playing somewhere else now, perhaps in another tab. If that is not you, tell your teacher."),
    button("Play here instead", takeSeat, PRIMARY),
  );
