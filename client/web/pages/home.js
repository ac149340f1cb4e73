// The first page: the games to choose from, a name and one button, what is being played, and the lobby.
/** @import {AssignmentLine, TournamentHeading} from "../protocol.js" */
/** @import {Page} from "../types.js" */
/** @import {OfferedFile} from "../views/downloads.js" */
import { goTo, route } from "../app/address.js";
import { gameOptions, wishToPlay } from "../app/game_options.js";
import { LEVEL_CHOICES } from "../app/levels.js";
import { LiveGames } from "../app/live_games.js";
import { Lobby, LOBBY_REFRESH_MS, takesEntries } from "../app/lobby.js";
import { termsText } from "../app/phrases.js";
import { presetOf, termsOf } from "../app/presets.js";
import { entryText } from "../app/seat/wording.js";
import { enterTournament, goToRunningGame, startPlaying, takeSeatAndWait } from "../app/seating.js";
import { query, server } from "../app/server.js";
import { changed, state } from "../app/state.js";
import { keepBox, rememberCard } from "../views/account.js";
import { assignmentsList } from "../views/assignments.js";
import { div, h, paragraph, span } from "../views/dom.js";
import { downloadsView, loadOfferedFiles } from "../views/downloads.js";
import { checkbox, form, nameInput, select } from "../views/forms.js";
import { leaveSeat } from "../views/game_actions.js";
import { liveBoards } from "../views/game_lists.js";
import { gamePicker } from "../views/game_picker.js";
import { enterButton, lobbyCard } from "../views/lobby.js";
import { SignIn } from "../views/sign_in.js";
import { boundToOption, termsFields, tickedByOption } from "../views/terms.js";
import { button, card, details, link, PRIMARY, row, soft, stack } from "../views/widgets.js";

const MOST_LIVE_BOARDS = 3;

/** Acts on the button that was pressed. @param {string | undefined} tournament @param {string | undefined} opponent */
async function play(tournament, opponent) {
  if (tournament) return enterTournament(tournament);
  const wish = wishToPlay(opponent);
  // Whoever names a room in which someone waits is shown their terms first.
  const named = gameOptions().room?.trim() && !wish.bot && (await query({ type: "lobby", room: wish.room }));
  if (!named || !named.waiting.some(({ name }) => name !== state.account?.name)) return startPlaying(wish);
  goTo("room", wish.room, wish.private ? "private" : undefined);
}

function entryView() {
  const { seat } = state;
  if (!seat?.entered) return undefined;
  const { tournament, status } = seat.entered;
  return div(
    "card stack",
    paragraph(entryText(seat.entered), status === "paused" && " Entering another takes you out of it."),
    row(
      button(`Back to ${tournament}`, () => enterTournament(tournament), status === "paused" ? {} : PRIMARY),
      button(`Leave ${tournament}`, () => leaveSeat(seat)),
    ),
  );
}

const notEntered = (/** @type {TournamentHeading} */ { tournament }) => tournament !== state.seat?.entered?.tournament;

/** @param {TournamentHeading[]} unfinished @param {AssignmentLine[]} assignments */
function classView(unfinished, assignments) {
  const name = state.account?.class;
  if (!name) return undefined;
  const all = state.classTournaments ?? unfinished.filter((each) => each.class === name);
  const none = soft("When your teacher opens a tournament, it appears here.");
  const links = row(link("My rating and games", route("games")), link("The class ladder", route("ladder", name)));
  const tournaments = all.length ? all.filter(notEntered).map(enterButton) : assignments.length === 0 && none;
  return card(`Class ${name}`, tournaments, assignmentsList(assignments, "pupil"), links, keepBox());
}

const elsewhereLinks = () =>
  !state.account?.code &&
  div(
    "row footer",
    link("Bring your name from another device", route("transfer")),
    link("Run a tournament or a class", route("teacher")),
  );

/** @returns {Page} */
export function homePage() {
  const lobby = new Lobby();
  const live = new LiveGames(MOST_LIVE_BOARDS);
  const signIn = new SignIn(goToRunningGame);
  /** @type {OfferedFile[]} */ let offered = [];
  /** @type {AssignmentLine[]} */ let assignments = [];
  const optionsStartOpen = Boolean(!presetOf(gameOptions()) || gameOptions().room || gameOptions().private);

  // This is not part of `load`, which waits for the server's password.
  loadOfferedFiles()
    .then((files) => (offered = files))
    .then(changed);

  const moreOptions = () =>
    details(
      "More options",
      { open: optionsStartOpen },
      termsFields("None", 1, gameOptions()),
      nameInput("Room, to meet by its name", "room", { required: false, ...boundToOption("room") }),
      checkbox("Keep my games private", tickedByOption("private")),
    );

  // The first button is the one that Enter presses. In a lesson, that is the tournament's.
  function playForm() {
    const open = lobby.unfinished.filter((each) => !each.class).filter(notEntered);
    const comesFirst = open.filter(takesEntries);
    const enter = (/** @type {TournamentHeading} */ each) => {
      const label = `Enter the tournament ${each.tournament}`;
      const field = { key: each.tournament, name: "enter", value: each.tournament };
      return h("button", { ...field, class: takesEntries(each) && "primary" }, label);
    };
    const terms = { ...termsOf(gameOptions()), private: Boolean(gameOptions().private) };
    const mayLead = !lobby.ownTournaments.some(takesEntries);
    const picker = [
      gamePicker(),
      (!presetOf(gameOptions()) || terms.private) && h("p", { class: "terms" }, termsText(terms)),
    ];
    const isForLesson = comesFirst.length > 0;
    return form(
      "stack card play",
      ({ enter, opponent }) => signIn.andThen(() => play(enter, opponent), opponent !== "computer"),
      !isForLesson && picker,
      signIn.nameField(),
      isForLesson && [comesFirst.map(enter), h("h2", { class: "or" }, "Or a casual game"), picker],
      div(
        "pair",
        h("button", { class: mayLead && "primary" }, "Play"),
        h("button", { name: "opponent", value: "friend" }, "Invite a friend by link"),
      ),
      div(
        "row joined",
        h("button", { name: "opponent", value: "computer" }, "Play the computer"),
        select(span("unseen", "Its level"), boundToOption("level"), LEVEL_CHOICES),
      ),
      open.filter((each) => !takesEntries(each)).map(enter),
      moreOptions(),
    );
  }

  /** @param {() => unknown} action */
  const signedIn = (action) => signIn.andThen(action);
  const appearInLobby = () => signedIn(() => takeSeatAndWait().then(() => lobby.load()));

  /** On a phone the lobby is below the form, and out of sight. */
  function lobbyShortcut() {
    const { waiting, people } = lobby;
    const label = waiting.length ? `${waiting.length} waiting ↓` : `${people.length} here ↓`;
    const show = () => document.querySelector(".people")?.scrollIntoView({ block: "center" });
    return waiting.length + people.length > 0 && button(label, show, { class: "quiet" });
  }

  function view() {
    const forClass = lobby.othersNeedACode;
    const showMe = (!state.account || state.account.isUnnamed) && row(button("Show me here", appearInLobby));
    return div(
      "halves home",
      div("heading", h("h1", {}, "Tic-Tac-Toe"), lobbyShortcut()),
      stack(
        signIn.questions(),
        entryView(),
        classView(lobby.unfinished, assignments),
        forClass && signIn.codeForm("In a class? For its tournament, type your class code"),
        playForm(),
        !forClass && lobby.hasClasses && signIn.codeForm(),
        signIn.progress(),
        rememberCard(),
        signIn.rememberedView(),
      ),
      stack(
        live.states.length > 0 && card("Being played now", liveBoards("Being played now", live.states)),
        lobbyCard(lobby, signedIn, showMe),
        downloadsView(offered),
        elsewhereLinks(),
      ),
    );
  }

  async function load() {
    const isMember = state.account?.code && !state.attempt;
    const [own] = await Promise.all([
      isMember && server.ask({ type: "assignments", class: state.account?.class }),
      lobby.load(),
      live.load(),
    ]);
    if (!own || own.type === "assignments") assignments = own ? own.assignments : [];
  }

  return { section: "", plays: true, load, refreshMs: LOBBY_REFRESH_MS, close: () => live.close(), view };
}
