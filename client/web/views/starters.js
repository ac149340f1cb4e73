// The starter bots, each with the command that seats it at this server.
import { hostAndPort, publicLink, route, terminalAddress } from "../app/address.js";
import { downloadAdvice } from "../app/download_advice.js";
import { tabStorage } from "../app/site_storage.js";
import { state } from "../app/state.js";
import { h } from "./dom.js";
import { details, link, soft } from "./widgets.js";

const STARTERS = [
  ["bot.py", navigator.userAgent.includes("Windows") ? "py" : "python3", "Python"],
  ["Bot.java", "java", "Java"],
  ["bot.js", "node", "Node"],
];

/** Replaces each character that means something to a shell on any system. @param {string} name */
const quoted = (name) => `"${name.replace(/[^\p{L}\p{M}\p{N} .,'()_-]/gu, "_")}"`;

/**
 * Each starter has a name of its own, so that it takes the place of neither the lab's bot nor another starter.
 * @param {(kind: string) => string} nameFor @param {string} tournament Empty to practise against a built-in player.
 */
export function startersView(nameFor, tournament) {
  const site = publicLink(route());
  if (!site) return undefined;
  const hasTls = site.protocol === "https:";
  const isMember = Boolean(state.account?.code);
  const hasPassword = tabStorage.getItem("password") !== null;
  // A member has only one bot in the class.
  const botIsInUse = isMember && Boolean(state.bot && !state.bot.rejection);
  const usesCode = isMember && !botIsInUse;
  /** @param {string[]} starter */
  const command = ([file, program, language]) => {
    const flags = [
      usesCode ? "--code YOUR-CODE" : `${hasTls ? "--name " : ""}${quoted(nameFor(`${language} bot`))}`,
      tournament && !botIsInUse ? `--tournament ${quoted(tournament)}` : "--bot easy",
      ...(hasPassword ? ["--password THE-PASSWORD"] : []),
    ].join(" ");
    // The starters do not speak TLS themselves.
    return hasTls
      ? `ttt bot ${file} --server ${terminalAddress(site)} ${flags}`
      : `${program} ${file} ${hostAndPort(site)} ${flags}`;
  };
  const item = (/** @type {string[]} */ starter) =>
    h("li", {}, link(starter[0], `starters/${starter[0]}`, { download: starter[0] }), h("code", {}, command(starter)));
  const advice = downloadAdvice(STARTERS.map(([file]) => file));
  return details(
    "Write a bot on your own computer",
    { class: "card" },
    soft("Download one of these, edit its move function, and run the command under it. O moves first."),
    h("ul", { class: "plain starters" }, STARTERS.map(item)),
    advice && soft(advice),
    usesCode && soft("YOUR-CODE is the code on your card."),
    botIsInUse &&
      soft("These only practise, because the lab is playing as your bot. To enter one, take that out first."),
  );
}
