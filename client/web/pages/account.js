// #/account: whether this device remembers the player, and a code that takes their name to another.
/** @import {Page} from "../types.js" */
import { setRemembered } from "../app/account.js";
import { loadPublicSite, publicLink, route, terminalAddress } from "../app/address.js";
import { clockText } from "../app/phrases.js";
import { command, elapsedSince } from "../app/server.js";
import { storageIsBlocked } from "../app/site_storage.js";
import { notify, state } from "../app/state.js";
import { isKept, tokenOf } from "../app/storage.js";
import { confirmSignOut, keepBox } from "../views/account.js";
import { div, h, paragraph } from "../views/dom.js";
import { linkToCopy } from "../views/link_to_copy.js";
import { button, card, link, PRIMARY, row, soft } from "../views/widgets.js";

function deviceCard() {
  /** @param {boolean} keep */
  function choose(keep) {
    setRemembered(keep);
    notify(keep ? "This device will remember you." : "This device will forget you when you close the tab.");
  }
  if (storageIsBlocked)
    return card("This device", paragraph("This browser blocks site storage, so it cannot remember you."));
  if (isKept())
    return card(
      "This device",
      paragraph("It remembers you until you sign out."),
      row(button("Stop remembering me", () => choose(false))),
    );
  return card(
    "This device",
    paragraph("It forgets you when you close this tab."),
    row(button("Remember me", () => choose(true))),
  );
}

/** @returns {Page} */
export function accountPage() {
  /** @type {{code: string, madeAt: number, lastsMs: number, hadSeat: boolean} | undefined} */ let transfer;

  /** @param {string} name */
  async function getCode(name) {
    const [answer] = await Promise.all([command({ type: "transfer", token: tokenOf(name) ?? "" }), loadPublicSite()]);
    transfer = answer && {
      code: answer.code,
      madeAt: performance.now(),
      lastsMs: answer.expires_in_ms,
      hadSeat: Boolean(state.seat),
    };
  }

  /** @param {string} name */
  function transferCard(name) {
    const leftMs = transfer ? transfer.lastsMs - elapsedSince(transfer.madeAt) : 0;
    const isUsed = transfer?.hadSeat && !state.seat;
    const url = transfer && leftMs > 0 && !isUsed && publicLink(route("transfer", transfer.code));
    if (!transfer || !url) {
      const about = paragraph(
        "Be the same player on a phone, on another computer or in a terminal, with all your games.",
      );
      const done = isUsed && h("p", { class: "news" }, "Your name is on the other device now. This one has it too.");
      return card("Another device", done, about, row(button("Get a link and a code", () => getCode(name), PRIMARY)));
    }
    return card(
      "Another device",
      div(
        "stack centre",
        paragraph("Open this link there, or scan it."),
        linkToCopy("The link for your other device", url),
        paragraph('Or press "Bring your name from another device" there, and type'),
        h("p", { class: "code transfer-code" }, transfer.code),
        paragraph(
          "In a terminal, run",
          h("br"),
          h("code", {}, `ttt play ${terminalAddress(url)} --transfer ${transfer.code}`),
        ),
        soft(
          `It works once, for another ${clockText(leftMs)}. Whoever uses it becomes you, so give it to nobody else.`,
        ),
        row(button("Get another", () => getCode(name))),
      ),
    );
  }

  function view() {
    const { account } = state;
    if (!account) return div("stack narrow", h("h1", {}, "You are not signed in"), link("Start a game", route()));
    const asMember = () =>
      card("Your devices", paragraph("The code on your card signs you in on any computer."), keepBox());
    return div(
      "stack narrow",
      h("h1", {}, account.name),
      account.isUnnamed &&
        soft("To choose a name and keep your games, ", link("type it on the first page", route()), "."),
      account.code ? asMember() : [deviceCard(), transferCard(account.name)],
      row(button("Sign out of this device", confirmSignOut)),
    );
  }

  return { section: "account", view };
}
