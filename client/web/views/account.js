// The parts of a page that are about whose browser this is.
import { takeSeat } from "../app/seating.js";
import { state } from "../app/state.js";
import { isKept, setKept } from "../app/storage.js";
import { claimAll, discardUnclaimedData, unclaimedData } from "../app/unclaimed_data.js";
import { div, paragraph } from "./dom.js";
import { checkbox, ticked } from "./forms.js";
import { button, card, PRIMARY, row, soft } from "./widgets.js";

export const keepBox = () => checkbox("This is my own computer: keep me signed in", ticked(isKept(), setKept));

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
    found.hasCode && paragraph("Unless you tick this box, the bot's code goes when you close the tab."),
    keepBox(),
    row(
      button(asPlayer ? `Continue as ${name}` : "Continue with that bot", claimAll, PRIMARY),
      button("That is not me", discardUnclaimedData),
    ),
    soft(`If it is not you, the name${found.hasCode ? " and the bot's code are" : " is"} removed from this browser.`),
  );
}

export const elsewhereView = () =>
  state.seatIsElsewhere &&
  div(
    "card stack centre",
    paragraph("You are playing somewhere else now, perhaps in another tab. If that is not you, tell your teacher."),
    button("Play here instead", takeSeat, PRIMARY),
  );
