// What surrounds every page: the top bar, who is signed in, and notices.
import { goTo, partsOfAddress, route } from "../app/address.js";
import { statusText } from "../app/phrases.js";
import { server } from "../app/server.js";
import { opponentIn } from "../app/shown_game.js";
import { storageIsBlocked, tabStorage } from "../app/site_storage.js";
import { notify, state } from "../app/state.js";
import { allLabCode } from "../app/storage.js";
import { confirmSignOut } from "./account.js";
import { dialog } from "./dialog.js";
import { bold, div, h, paragraph, span } from "./dom.js";
import { challengeNotice } from "./lobby.js";
import { classLock, teachersLock } from "./locked.js";
import { button, link, PRIMARY } from "./widgets.js";

function topBar() {
  const sections = [
    ["", "Play"],
    ["watch", "Watch"],
    ...(state.account ? [["games", "My games"]] : []),
    ["lab", "Bot lab"],
    ...(state.isTeacher ? [["teacher", "Teacher"]] : []),
  ];
  const links = sections.map(([section, label]) =>
    link(label, route(section), { key: section, "aria-current": section === state.page?.section && "page" }),
  );
  const who = whoView();
  return h(
    "header",
    { class: who ? "top signed-in" : "top" },
    link([h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "ttt"], route(), { class: "brand" }),
    h("nav", { "aria-label": "Sections" }, links),
    who,
  );
}

function whoView() {
  const { account, isTeacher } = state;
  const names = [account?.name, isTeacher && "Teacher"].filter((name) => name).join(" and ");
  const hasLab = allLabCode().length > 0 || state.bot;
  if (!names && !hasLab) return undefined;
  const name = bold(names || state.bot?.name || "Bot lab");
  const who = [
    account ? link(name, route("account"), { title: "This device, and others" }) : name,
    account?.class && span("soft", ` ${account.class}`),
  ];
  return div({ id: "who" }, paragraph(span("soft wide", "Signed in: "), who), button("Sign out", confirmSignOut));
}

/** @param {string} text @param {string} label @param {() => unknown} action */
const noticeWithButton = (text, label, action) => paragraph(text, " ", button(label, action));

function connectionNews() {
  const game = state.seat?.isPlaying && state.seat.game?.state;
  const clock = game && game.time_ms && !game.paused && " Your clock may still be running.";
  if (server.status === "lost") return paragraph(`${server.reason || "Connection lost."} Reconnecting…`, clock);
  if (server.status === "open" && server.silentSince)
    return paragraph("The server is not answering. Still trying…", clock);
  if (server.status !== "closed" || state.question) return undefined;
  return noticeWithButton("Not connected.", "Connect", () => server.open());
}

/** A game does not wait while its player is on another page. */
function gameReminder() {
  const { seat } = state;
  const [page, number] = partsOfAddress();
  const game = seat?.game?.state;
  const isReviewingIt = page === "game" && game?.result && Number(number) === game.game;
  if (!seat || page === "play" || isReviewingIt) return undefined;
  const news = [
    game?.your_turn && "It is your move.",
    seat.isPlaying && "You are in a game.",
    seat.wishState.is === "waiting" && "You are waiting for an opponent.",
    state.hasUnseenResult && game && `Your game has ended. ${statusText(game).replace(/[^.!]$/, "$&.")}`,
  ].find((text) => text);
  return news && paragraph(news, " ", link("Back to your game", route("play")));
}

function botReminder() {
  const { bot } = state;
  const trouble = bot?.rejection || (bot?.fault && `Your bot gave up a game. ${bot.fault.problem}`);
  return trouble && state.page?.section !== "lab" && paragraph(trouble, " ", link("Go to the lab", route("lab")));
}

/** Shows one challenge at a time, so as not to hide the page. The last game's rematch is shown in its own way. */
function challenge() {
  const { seat } = state;
  const oldest = seat?.offers.challenges.find(({ rematch }) => !rematch || rematch !== seat.gameNumber);
  return seat && oldest && challengeNotice(seat, oldest);
}

/** The game's own page has this beside the board. */
function rematchOffer() {
  const { seat } = state;
  if (!seat?.game || seat.rematch !== "offered" || partsOfAddress()[0] === "play") return undefined;
  const accept = () => {
    seat.askForRematch();
    goTo("play");
  };
  const text = paragraph(`${opponentIn(seat.game.state)} offers a rematch.`);
  return div(
    "asking brief",
    text,
    button("Accept", accept, PRIMARY),
    button("Decline", () => seat.declineRematch()),
  );
}

let knowsOfBlockedStorage = false;

function storageNews() {
  const text = "This browser blocks site storage, so reloading the page signs you out.";
  if (!storageIsBlocked || knowsOfBlockedStorage) return undefined;
  return noticeWithButton(text, "Got it", () => (knowsOfBlockedStorage = true));
}

function newPlayerNews() {
  // In a tournament, everyone who played in an earlier lesson would be told so.
  const isEntrant = state.seat?.entry.state.tournament || state.seat?.wish?.type === "enter";
  const text = `Someone has played as ${state.account?.name} before, and those games are not yours here.`;
  if (!state.isNewPlayer || !state.page?.plays || isEntrant || state.seat?.game) return undefined;
  const ifOwn = [" If that was you, ", link("bring your name from that device", route("transfer")), ". "];
  return paragraph(
    text,
    ifOwn,
    button("Got it", () => (state.isNewPlayer = false)),
  );
}

function pageView() {
  if (state.isForbidden) return classLock();
  if (!state.page?.forTeacher || state.isTeacher) return state.page?.view();
  return state.isRedeeming || tabStorage.getItem("adminKey") ? h("h1", {}, "Checking the key…") : teachersLock();
}

/** The title tells a player who is in another window that they are needed. */
export function titleText() {
  const { seat } = state;
  const need = [
    seat?.game?.state.your_turn && "Your turn",
    seat?.isPlaying && seat.offers.theirs.size > 0 && "You have an offer",
    seat?.rematch === "offered" && "Rematch?",
    seat?.offers.challenges.length && "You are challenged",
  ].find((text) => text);
  if (need) return `● ${need} · ttt`;
  return document.hidden && seat?.game?.state.result ? `${statusText(seat.game.state)} · ttt` : "ttt";
}

const notices = () => [
  connectionNews(),
  state.notice && h("p", { onclick: () => notify("") }, state.notice),
  newPlayerNews(),
  gameReminder(),
  state.page?.look !== "projecting" && [storageNews(), botReminder(), rematchOffer(), challenge()],
];

// Notices come last, so that nothing moves under the pointer when one appears.
export function shellView() {
  const main = [
    div({ key: state.visit, id: "page", tabindex: -1, autofocus: true }, pageView()),
    div({ id: "notice", role: "alert" }, notices()),
    h("p", { id: "announcer", class: "unseen", role: "status" }, state.announcement),
  ];
  return div({ class: !state.isForbidden && state.page?.look }, topBar(), h("main", {}, main), dialog());
}
