// Starts the client. pages/ has a file for each page, views/ has the parts that pages are drawn from, and app/ has the
// state and all that talks to the server. Each of the three imports only from those after it.
import { resumeBot } from "./app/lab_bot.js";
import { startRouter } from "./app/router.js";
import { startSession } from "./app/session.js";
import { prepareSound } from "./app/sound.js";
import { changed, drawOnChange } from "./app/state.js";
import { accountPage } from "./pages/account.js";
import { assignmentPage } from "./pages/assignment.js";
import { cardsPage } from "./pages/cards.js";
import { classPage } from "./pages/class.js";
import { gamePage, latestGamePage } from "./pages/game.js";
import { handInPage } from "./pages/hand_in.js";
import { homePage } from "./pages/home.js";
import { entryPage, roomPage } from "./pages/invitation.js";
import { labPage } from "./pages/lab.js";
import { ladderPage } from "./pages/ladder.js";
import { leaguePage } from "./pages/league.js";
import { newClassPage } from "./pages/new_class.js";
import { playPage } from "./pages/play.js";
import { ladderProjectorPage, leagueProjectorPage, projectorPage } from "./pages/projector.js";
import { pupilPage } from "./pages/pupil.js";
import { teacherPage } from "./pages/teacher.js";
import { tournamentPage } from "./pages/tournament.js";
import { transferPage } from "./pages/transfer.js";
import { watchPage } from "./pages/watch.js";
import { render } from "./views/dom.js";
import { ignoreDoublePresses } from "./views/double_press.js";
import { shellView, titleText } from "./views/shell.js";

/** Gives each page its address, #/KIND/FIRST/SECOND/THIRD. A new page needs a line here. @param {string[]} parts */
function pageAt([kind, first = "", second, third]) {
  if (kind === "play") return playPage();
  if (kind === "room" && first) return roomPage(first, second, third);
  if (kind === "enter" && first) return entryPage(first);
  if (kind === "watch") return watchPage(first);
  if (kind === "game" && first === "latest" && second) return latestGamePage(second);
  if (kind === "game") return gamePage(Number(first), second);
  if (kind === "projector") return projectorPage(first);
  if (kind === "lab") return labPage(first);
  if (kind === "assignment" && second) return third ? handInPage(first, second, third) : assignmentPage(first, second);
  if (kind === "league" && second) return (third === "projector" ? leagueProjectorPage : leaguePage)(first, second);
  if (kind === "games" || kind === "pupil") return pupilPage(first);
  if (kind === "account") return accountPage();
  if (kind === "transfer") return transferPage(first);
  if (kind === "ladder") return second === "projector" ? ladderProjectorPage(first) : ladderPage(first);
  if (kind === "teacher") return first ? tournamentPage(first) : teacherPage();
  if (kind === "class") return first ? classPage(first) : newClassPage();
  if (kind === "cards") return cardsPage(first, second);
  return homePage();
}

document.getElementById("not-started")?.remove();
ignoreDoublePresses();
prepareSound();
document.addEventListener("visibilitychange", changed);
drawOnChange(() => {
  render(document.body, shellView());
  if (document.title !== titleText()) document.title = titleText();
});
startSession();
startRouter(pageAt);
resumeBot();
