// The first page: a name and one button, the other games behind it, and the lobby.
/** @import {TournamentHeading} from "../protocol.js" */
/** @import {OfferedFile} from "../app/downloads.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { loadOfferedFiles } from "../app/downloads.js";
import { choice, wishToChallenge, wishToPlay } from "../app/game_options.js";
import { Lobby, LOBBY_REFRESH_MS, takesEntries } from "../app/lobby.js";
import { entryText, termsText } from "../app/phrases.js";
import { LEVELS, presetOf, termsOf } from "../app/presets.js";
import { go } from "../app/seating.js";
import { beSeated, query } from "../app/session.js";
import { changed, state } from "../app/state.js";
import { h } from "../views/dom.js";
import { downloadsView } from "../views/downloads.js";
import { leaveSeat } from "../views/game_actions.js";
import { joinWaiter, lobbyCard } from "../views/lobby.js";
import { SignIn } from "../views/sign_in.js";
import { ofChoice, presetsField, termsFields, tickOfChoice } from "../views/terms.js";
import { button, card, checkbox, form, link, nameInput, PRIMARY, row, select, soft, stack } from "../views/widgets.js";

/** Not to one that is over or was left at the bell, which would hide this lesson's tournament. */
async function goToRunningGame() {
  if (!state.seat?.plan.game) return;
  await query({ type: "ping" }); // The game's state follows the welcome.
  if (state.seat?.isPlaying && state.seat.entry?.status !== "paused") location.hash = route("play");
}

/** Whoever names a room in which someone waits is shown their terms first. @param {string | undefined} opponent */
async function play(opponent) {
  const wish = wishToPlay(opponent);
  const named = choice().room?.trim() && !wish.bot && (await query({ type: "lobby", room: wish.room }));
  if (!named || !named.waiting.some(({ name }) => name !== state.account?.name)) return go(wish);
  location.hash = route("room", wish.room, wish.private ? "private" : undefined);
}

function entryView() {
  const { seat } = state;
  if (!seat?.entry) return undefined;
  const { tournament, status } = seat.entry;
  return h(
    "div",
    { class: "card stack" },
    h("p", {}, entryText(seat.entry), status === "paused" && " Entering another takes you out of it."),
    row(
      button(`Back to ${tournament}`, () => go({ type: "enter", tournament }), status === "paused" ? {} : PRIMARY),
      button(`Leave ${tournament}`, () => leaveSeat(seat)),
    ),
  );
}

const notEntered = (/** @type {TournamentHeading} */ { tournament }) => tournament !== state.seat?.entry?.tournament;

/** @param {TournamentHeading[]} unfinished */
function classView(unfinished) {
  const name = state.account?.class;
  if (!name) return undefined;
  const all = state.classTournaments ?? unfinished.filter((each) => each.class === name);
  const enter = (/** @type {TournamentHeading} */ { tournament, status }) =>
    button(
      `Enter the tournament ${tournament}${status === "paused" ? " (paused)" : ""}`,
      () => go({ type: "enter", tournament }),
      { key: tournament, class: status !== "paused" && "primary" },
    );
  return card(
    `Class ${name}`,
    all.length ? all.filter(notEntered).map(enter) : soft("When your teacher opens a tournament, it appears here."),
    row(link("My rating and games", route("pupil")), link("The class ladder", route("ladder", name))),
  );
}

/** @returns {Page} */
export function homePage() {
  const lobby = new Lobby();
  const signIn = new SignIn(goToRunningGame);
  /** @type {OfferedFile[]} */ let offered = [];
  const optionsStartOpen = Boolean(!presetOf(choice()) || choice().room || choice().private);

  // Not in `load`, which waits for the server's password.
  loadOfferedFiles().then((files) => ((offered = files), changed()));

  const moreOptions = () =>
    h(
      "details",
      { open: optionsStartOpen },
      h("summary", {}, "More options"),
      stack(
        termsFields("None", 1, choice()),
        nameInput("Room, to meet by its name", "room", { required: false, ...ofChoice("room") }),
        checkbox("Keep my games private", tickOfChoice("private")),
      ),
    );

  // The first button is the one that Enter presses. In a lesson, that is the tournament's.
  function playForm() {
    const open = lobby.unfinished.filter((each) => !each.class).filter(notEntered);
    const comesFirst = open.filter(takesEntries);
    const enter = (/** @type {TournamentHeading} */ each) =>
      h(
        "button",
        { key: each.tournament, name: "enter", value: each.tournament, class: takesEntries(each) && "primary" },
        `Enter the tournament ${each.tournament}`,
      );
    const isPlain = presetOf(choice()) && !choice().private;
    const mayLead = lobby.enterable(state.account?.class).length === 0;
    return form(
      "stack card",
      ({ enter: tournament, opponent }) =>
        signIn.andThen(() => (tournament ? go({ type: "enter", tournament }) : play(opponent))),
      signIn.nameField(),
      comesFirst.map(enter),
      comesFirst.length > 0 && h("h2", { class: "or" }, "Or a casual game"),
      h("button", { class: mayLead && "primary" }, "Play"),
      presetsField(),
      !isPlain && h("p", { class: "terms" }, termsText({ ...termsOf(choice()), private: Boolean(choice().private) })),
      h("button", { name: "opponent", value: "friend" }, "Invite a friend by link"),
      h(
        "div",
        { class: "row joined" },
        h("button", { name: "opponent", value: "computer" }, "Play the computer"),
        select(
          h("span", { class: "unseen" }, "Its level"),
          ofChoice("level"),
          LEVELS.map((level) => [level]),
        ),
      ),
      open.filter((each) => !takesEntries(each)).map(enter),
      moreOptions(),
    );
  }

  /** @param {() => unknown} action */
  const seated = (action) => signIn.andThen(() => beSeated().then(action));

  const lobbyView = () =>
    lobbyCard(
      lobby,
      {
        join: (waiter) => seated(() => state.seat && joinWaiter(state.seat, waiter)),
        challenge: (name) => signIn.andThen(() => go(wishToChallenge(name))),
      },
      !state.account && row(button("Show me here", () => seated(() => lobby.load()))),
    );

  /** On a phone the lobby is below the form, and out of sight. */
  function lobbyShortcut() {
    const { waiting, people } = lobby;
    const label = waiting.length ? `${waiting.length} waiting ↓` : `${people.length} here ↓`;
    const show = () => document.querySelector(".people")?.scrollIntoView({ block: "center" });
    return waiting.length + people.length > 0 && button(label, show, { class: "quiet" });
  }

  function view() {
    const forClass = lobby.othersNeedACode;
    return h(
      "div",
      { class: "halves" },
      h("div", { class: "heading" }, h("h1", {}, "Tic-Tac-Toe"), lobbyShortcut()),
      stack(
        signIn.questions(),
        entryView(),
        classView(lobby.unfinished),
        forClass && signIn.codeForm("For your class's tournament, type the code on your card"),
        playForm(),
        !forClass && signIn.codeForm(),
        signIn.footer(),
      ),
      stack(lobbyView(), downloadsView(offered)),
    );
  }

  return { section: "", plays: true, load: () => lobby.load(), refreshMs: LOBBY_REFRESH_MS, view };
}
