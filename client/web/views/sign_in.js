// The fields that sign someone in, by a name or by a class code, before they play.
/** @import {Attributes} from "./dom.js" */
import { setRemembered, signIn } from "../app/account.js";
import { hasAnswered, isOwnDevice, isStillToBeAsked, othersRemembered, rememberedToken } from "../app/remembering.js";
import { agreesToLeaveTheComputer, takeSeatAndWait } from "../app/seating.js";
import { nextWelcome, server } from "../app/server.js";
import { confirmed, notify, state } from "../app/state.js";
import { hasLabCode, isKept, nameKey, tokenOf } from "../app/storage.js";
import { claimName, hasUnclaimedToken, removeUnclaimedToken } from "../app/unclaimed_data.js";
import { askToRemember, elsewhereView, keepBox, OWN_COMPUTER, unclaimedDataView } from "./account.js";
import { h } from "./dom.js";
import { checkbox, form, input, nameInput, ticked } from "./forms.js";
import { button, card, PRIMARY, row, soft } from "./widgets.js";

const LIKE_A_CODE = /^[A-HJKMNP-TV-Z3479]{4}[ -][A-HJKMNP-TV-Z3479]{4}$/i;
const LIKE_A_TRANSFER = /^([A-HJKMNP-TV-Z3479]{3}-){2}[A-HJKMNP-TV-Z3479]{3}$/;

/** @param {string} label @param {Attributes} [more] */
export function codeInput(label, more) {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", placeholder: "ABCD-EFGH" };
  return input(label, { name: "code", class: "code", required: true, maxlength: 32, ...typing, ...more });
}

/** Another name is another player, so this asks before anything is left behind. @param {string} [name] Unknown in a transfer. */
async function mayBecome(name) {
  const { account, seat, bot } = state;
  if (!account) return true;
  if (server.status === "connecting") await nextWelcome();
  const score = await server.ask({ type: "score", player: account.name });
  const hasGames = score.type !== "score" || score.wins + score.ties + score.losses > 0;
  const losses = [
    seat?.isPlaying && "gives up the game",
    seat?.possibleTournament && `leaves ${seat.possibleTournament}`,
    bot?.seat.possibleTournament && `takes the bot out of ${bot.seat.possibleTournament}`,
    hasGames && "keeps the games played so far",
    hasLabCode() && "keeps the code in the lab",
  ].filter((loss) => loss);
  const overwrites =
    !name && hasGames ? ` If that player is called ${account.name} too, this device loses those games.` : "";
  const question = `${name ?? "That"} would be another player. ${account.name} ${new Intl.ListFormat("en").format(losses.map(String))}.${overwrites}`;
  if (losses.length > 0 && !(await confirmed(question, "Yes, change player"))) return false;
  seat?.leave();
  bot?.seat.leave();
  return true;
}

/** Someone who has played with no name keeps those games. Returns nothing if the name needs a sign-in. @param {string} name */
async function takeName(name) {
  const { seat } = state;
  if (seat?.isPlaying && !(await agreesToLeaveTheComputer())) return false;
  if (isStillToBeAsked()) {
    const keep = await askToRemember();
    if (keep === undefined) return false;
    setRemembered(keep);
  }
  await takeSeatAndWait();
  state.seat?.leave();
  const earlier = await server.ask({ type: "score", player: state.account?.name ?? name, opponent: name });
  const answer = await server.ask({ type: "take_name", name });
  // A sign-in says best why a name cannot be had, and it gets a place that the teacher has just given back.
  if (answer.type === "error") return undefined;
  state.isNewPlayer = earlier.type === "score" && earlier.opponent_id !== undefined;
  return true;
}

export class SignIn {
  /** @type {{name: string, then: () => unknown} | undefined} A typed name that has an unclaimed token. */
  #possibleClaim;
  /** @type {boolean | undefined} It stands while one name after another is refused. */
  #answer;
  #keepsCode = isOwnDevice();
  #afterCode;

  /** @param {() => unknown} afterCode What follows signing in with a code. */
  constructor(afterCode) {
    this.#afterCode = afterCode;
  }

  /** Does `then` as whoever is signed in or named in the field. @param {() => unknown} then @param {boolean} [needsName] */
  async andThen(then, needsName = true) {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("own-name"));
    const name = field?.value.trim() ?? "";
    const { account } = state;
    if (!field || (!name && !needsName && account)) return then();
    if (!name && !needsName) return this.#afterSignIn(signIn({ isUnnamed: true, keep: isOwnDevice() }), then);
    if (!name) {
      field.focus();
      return notify("Type your name first.");
    }
    if (account && nameKey(account.name) === nameKey(name)) return this.#afterSignIn(signIn({ name }), then);
    // A code in the wrong field must not become a name for all to see. But "Mary-Beth" only looks like a code.
    if (LIKE_A_CODE.test(name) && ((await this.#useCode(name)) || state.attempt || name === name.toUpperCase())) return;
    if (LIKE_A_TRANSFER.test(name)) return this.#afterSignIn(this.byTransfer(name), then);

    const isKnown = rememberedToken(name) ?? tokenOf(name) ?? hasUnclaimedToken(name);
    if (account?.isUnnamed && !isKnown) {
      const isNamed = await takeName(name);
      if (isNamed === undefined) this.#answer = isKept();
      return this.#afterSignIn(isNamed ?? this.#byName(name), then);
    }
    if (!(await mayBecome(name))) field.value = account?.isUnnamed ? "" : (account?.name ?? "");
    else if (hasUnclaimedToken(name)) this.#possibleClaim = { name, then };
    else await this.#afterSignIn(this.#byName(name), then);
  }

  /** @param {string} name */
  async #byName(name) {
    const token = rememberedToken(name);
    const keep = hasAnswered(name) ? Boolean(token) || isOwnDevice() : (this.#answer ??= await askToRemember());
    return keep !== undefined && signIn({ name, token, keep, wasAsked: true });
  }

  /** Becomes the player on another device who was given this code. @param {string} transfer */
  async byTransfer(transfer) {
    if (!(await mayBecome())) return false;
    const keep = hasAnswered("") ? isOwnDevice() : (this.#answer ??= await askToRemember());
    return keep !== undefined && signIn({ transfer, keep, wasAsked: true });
  }

  /** @param {Promise<boolean> | boolean} signingIn @param {() => unknown} then */
  async #afterSignIn(signingIn, then) {
    this.#possibleClaim = undefined;
    if (!(await signingIn)) return document.getElementById("own-name")?.focus();
    this.#answer = undefined;
    await then();
  }

  /** @param {string} code */
  async #useCode(code) {
    if (!(await signIn({ code, keep: this.#keepsCode }))) return false;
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
      return this.#afterSignIn(this.#byName(name), then);
    };
    const yes = button(`Continue as ${name}`, claim, { ...PRIMARY, autofocus: true });
    return card(`Have you played here before as ${name}?`, keepBox(), row(yes, button("That is not me", disown)));
  }

  nameField() {
    const { code, isUnnamed } = state.account ?? {};
    const name = isUnnamed ? undefined : state.account?.name;
    const field = { id: "own-name", key: name ?? "", value: name, required: false, autofocus: !state.account };
    return !code && nameInput("Your name", "name", field);
  }

  /** @param {string} label @param {boolean} [leads] Whether it is the first thing to do on its page. */
  codeForm(label = "Or your class code", leads = false) {
    if (state.account?.code) return undefined;
    const box = checkbox(
      OWN_COMPUTER,
      ticked(this.#keepsCode, (on) => (this.#keepsCode = on)),
    );
    // The key keeps what has been typed when a tournament opens and the form moves up the page.
    return form(
      { class: "stack card tight", key: "code" },
      ({ code }) => this.#useCode(code),
      row(codeInput(label, { autofocus: leads }), h("button", leads ? PRIMARY : {}, "Sign in")),
      !unclaimedDataView() && box,
    );
  }

  /** Anyone could become these by typing the name, so they are in plain sight. */
  rememberedView() {
    const names = state.account?.code ? [] : othersRemembered();
    const become = async (/** @type {string} */ name) => (await mayBecome(name)) && this.#byName(name);
    const buttons = names.map((name) => button(`Continue as ${name}`, () => become(name), { key: name }));
    const about = soft("To be forgotten here, continue as that player and sign out.");
    return names.length > 0 && card("This device also remembers", row(buttons), about);
  }

  progress() {
    return state.attempt && soft("Signing in…");
  }
}
