// #/lab: write a move function, try it against the built-in levels, and enter it in a tournament.
/** @import {Fault} from "../app/lab_runner.js" */
/** @import {Page} from "../types.js" */
import { loadPublicSite } from "../app/address.js";
import { enterBot, faultIn } from "../app/lab_bot.js";
import { labCode, setLabCode } from "../app/lab_code.js";
import { Trial } from "../app/lab_practice.js";
import { Lobby, LOBBY_REFRESH_MS } from "../app/lobby.js";
import { levelOf, LEVELS } from "../app/presets.js";
import { confirmed, notify, state } from "../app/state.js";
import { isKept, nameKey, personal } from "../app/storage.js";
import { keepBox, leftoversView } from "../views/account.js";
import { h } from "../views/dom.js";
import { editorView } from "../views/editor.js";
import { fileButtons } from "../views/lab_files.js";
import { faultView, outputView, trialView } from "../views/lab_results.js";
import { seatView } from "../views/seat.js";
import { startersView } from "../views/starters.js";
import {
  button,
  card,
  chosen,
  form,
  nameInput,
  options,
  PRIMARY,
  row,
  select,
  soft,
  split,
  stack,
} from "../views/widgets.js";

/** The form's fields outlast a look at a lost game. @type {Record<string, string>} */
const settings = { bot: "random", side: "3", games: "1", name: `bot ${Math.floor(Math.random() * 9000) + 1000}` };

/** @param {string} name */
const setting = (name) => chosen(settings[name], (value) => (settings[name] = value));

/** @returns {Page} */
export function labPage() {
  const lobby = new Lobby();
  /** @type {Fault | undefined} Found as the bot was being entered. */ let checkFault;

  const tournaments = () => lobby.unfinished.filter((each) => !each.class || each.class === state.account?.class);
  const tournament = () => settings.tournament ?? lobby.enterable(state.account?.class)[0]?.tournament ?? "";
  const botName = () =>
    settings.typedName ??
    personal.get("botName") ??
    (state.account ? `${[...state.account.name].slice(0, 58).join("")}'s bot` : settings.name);

  function practise() {
    state.trial?.stop();
    [state.labOutput, checkFault] = [[], undefined];
    const terms = {
      bot: levelOf(settings.bot) ?? "random",
      side: Number(settings.side),
      games: Number(settings.games),
    };
    state.trial = new Trial(labCode(), terms);
    requestAnimationFrame(() => document.querySelector(".tally")?.scrollIntoView({ block: "nearest" }));
  }

  /** @returns {Promise<string | undefined>} The editor's code, if it can make a move. */
  async function checkedCode() {
    const code = labCode();
    checkFault = await faultIn(code);
    return checkFault ? void notify("Your code has an error, so it was not handed over.") : code;
  }

  async function enter() {
    const [name, entry] = [botName().trim(), state.bot?.seat.entry];
    if (!state.account?.code && nameKey(name) === nameKey(state.account?.name ?? ""))
      return notify("Your bot needs a name other than yours.");
    const isAnother = entry && state.bot && !state.account?.code && nameKey(state.bot.name) !== nameKey(name);
    const warning = `${state.bot?.name} is playing in ${entry?.tournament}. Take it out, and enter ${name}?`;
    if (isAnother && !(await confirmed(warning, "Yes, take it out"))) return;
    const code = await checkedCode();
    if (code !== undefined) enterBot(name, tournament().trim(), code);
  }

  async function handOver() {
    const code = await checkedCode();
    if (code !== undefined) state.bot?.useCode(code);
  }

  const practiceForm = () =>
    form(
      "row",
      practise,
      select(
        "Against",
        setting("bot"),
        LEVELS.map((level) => [level]),
      ),
      select(
        "Board",
        setting("side"),
        [3, 7, 15].map((side) => [String(side), `${side}×${side}`]),
      ),
      select("Games", setting("games"), [["1"], ["20", "20, both sides"]]),
      h("button", { ...PRIMARY, id: "after-editor" }, "Try it"),
    );

  /** @param {string} name @param {string} value */
  const typed = (name, value) => ({
    ".value": value,
    oninput: (/** @type {Event} */ _, /** @type {HTMLInputElement} */ field) => (settings[name] = field.value),
  });

  const entryForm = () =>
    form(
      "card stack",
      enter,
      h("h2", {}, "Enter a tournament"),
      state.account?.code && h("p", {}, "Your bot plays as ", h("b", {}, `${state.account.name} (bot)`), "."),
      row(
        !state.account?.code && nameInput("Bot's name", "name", typed("typedName", botName())),
        nameInput("Tournament", "tournament", { list: "tournaments", ...typed("tournament", tournament()) }),
        h("button", {}, "Enter it"),
      ),
      h("datalist", { id: "tournaments" }, options(tournaments().map((each) => [each.tournament]))),
      soft("It plays while this tab is open. You can go on editing and practising."),
    );

  function enteredView() {
    const { bot } = state;
    if (!bot) return undefined;
    return card(
      `Entered: ${bot.name}`,
      bot.fault && h("p", { class: "warning" }, "It resigned a game. ", faultView(bot.fault)),
      bot.seat.entry &&
        bot.code !== labCode() && [
          soft("It plays the code as it was when you entered."),
          row(button("Use my new code from the next game", handOver)),
        ],
      bot.dismissal || seatView(bot.seat, { onLeave: () => bot.stop(), byHand: false }),
    );
  }

  function view() {
    const leftovers = leftoversView();
    const code = labCode();
    const fault = [checkFault, state.trial?.fault, state.bot?.fault].find((each) => each?.code === code);
    const writing = stack(
      editorView(code, setLabCode, fault?.line),
      practiceForm(),
      h("p", { role: "alert", class: fault ? "warning" : "unseen" }, fault && faultView(fault)),
      fileButtons(),
      soft(
        "Tab indents, and Esc leaves the editor. ",
        !isKept() && "Closing the tab removes your code from this computer, so save it first.",
      ),
      !leftovers && keepBox(),
    );
    const playing = stack(
      state.trial && trialView(state.trial),
      enteredView(),
      outputView(),
      entryForm(),
      startersView(botName(), tournament().trim()),
    );
    return h("div", { class: "stack lab" }, h("h1", {}, "Bot lab"), leftovers, split(writing, playing));
  }

  return {
    section: "lab",
    load: () => Promise.all([lobby.loadTournaments(), loadPublicSite()]),
    refreshMs: LOBBY_REFRESH_MS,
    view,
  };
}
