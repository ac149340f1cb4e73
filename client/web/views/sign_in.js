// The fields that sign someone in, by a name or by the code on a card, before they play.
/** @import {Attributes} from "./dom.js" */
import { signIn } from "../app/account.js";
import { confirmed, notify, state } from "../app/state.js";
import { hasLabCode, nameKey } from "../app/storage.js";
import { claimName, hasUnclaimedToken, removeUnclaimedToken } from "../app/unclaimed_data.js";
import { elsewhereView, keepBox, unclaimedDataView } from "./account.js";
import { h } from "./dom.js";
import { form, input, nameInput } from "./forms.js";
import { button, card, PRIMARY, row, soft } from "./widgets.js";

const LIKE_A_CODE = /^[A-HJKMNP-TV-Z3479]{4}[ -][A-HJKMNP-TV-Z3479]{4}$/i;

/** @param {string} label @param {Attributes} [more] */
export function codeInput(label, more) {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", placeholder: "ABCD-EFGH" };
  return input(label, { name: "code", class: "code", required: true, maxlength: 32, ...typing, ...more });
}

/** Another name is another player, so this asks before anything is left behind. @param {string} name */
async function mayBecome(name) {
  const { account, seat, bot } = state;
  if (!account || nameKey(account.name) === nameKey(name)) return true;
  const losses = [
    seat?.isPlaying && "gives up the game",
    seat?.possibleTournament && `leaves ${seat.possibleTournament}`,
    bot?.seat.possibleTournament && `takes the bot out of ${bot.seat.possibleTournament}`,
    hasLabCode() && "keeps the code in the lab",
  ].filter((loss) => loss);
  const question = `${name} would be another player. ${account.name} ${new Intl.ListFormat("en").format(losses.map(String))}.`;
  if (losses.length > 0 && !(await confirmed(question, "Yes, change player"))) return false;
  seat?.leave();
  bot?.seat.leave();
  return true;
}

export class SignIn {
  /** @type {{name: string, then: () => unknown} | undefined} A typed name that has an unclaimed token. */
  #possibleClaim;
  #afterCode;

  /** @param {() => unknown} afterCode What follows signing in with a code. */
  constructor(afterCode) {
    this.#afterCode = afterCode;
  }

  /** Does `then` as whoever is signed in or named in the field. @param {() => unknown} then */
  async andThen(then) {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("own-name"));
    if (!field) return then();
    const name = field.value.trim();
    if (!name) {
      field.focus();
      return notify("Type your name first.");
    }
    // A code in the wrong field must not become a name for all to see. But "Mary-Beth" only looks like a code.
    if (LIKE_A_CODE.test(name) && ((await this.#useCode(name)) || state.attempt || name === name.toUpperCase())) return;
    if (!(await mayBecome(name))) field.value = state.account?.name ?? "";
    else if (hasUnclaimedToken(name)) this.#possibleClaim = { name, then };
    else await this.#afterSignIn(signIn({ name }), then);
  }

  /** @param {Promise<boolean>} signingIn @param {() => unknown} then */
  async #afterSignIn(signingIn, then) {
    this.#possibleClaim = undefined;
    if (await signingIn) await then();
    else document.getElementById("own-name")?.focus();
  }

  /** @param {string} code */
  async #useCode(code) {
    if (!(await signIn({ code }))) return false;
    await this.#afterCode();
    return true;
  }

  /** Asks whatever must be settled about whose browser this is. */
  questions() {
    return [this.#possibleClaim ? this.#claimView(this.#possibleClaim) : unclaimedDataView(), elsewhereView()];
  }

  /** @param {{name: string, then: () => unknown}} claim */
  #claimView({ name, then }) {
    const claim = () => this.#afterSignIn(claimName(name), then);
    const disown = () => {
      removeUnclaimedToken(name);
      return this.#afterSignIn(signIn({ name }), then);
    };
    const yes = button(`Continue as ${name}`, claim, { ...PRIMARY, autofocus: true });
    return card(`Have you played here before as ${name}?`, row(yes, button("That is not me", disown)));
  }

  nameField() {
    const { name, code } = state.account ?? {};
    return !code && nameInput("Your name", "name", { id: "own-name", key: name ?? "", value: name, autofocus: true });
  }

  /** @param {string} label */
  codeForm(label = "Or the code on your card") {
    if (state.account?.code) return undefined;
    // The key keeps what has been typed when a tournament opens and the form moves up the page.
    const kind = { class: "row card", key: "code" };
    return form(kind, ({ code }) => this.#useCode(code), codeInput(label), h("button", {}, "Sign in"));
  }

  footer() {
    return [(this.#possibleClaim || !unclaimedDataView()) && keepBox(), state.attempt && soft("Signing in…")];
  }
}
