// #/cards/CLASS[/MEMBER]: a sheet of sign-in cards to print. They are on the screen only when asked for.
/** @import {Member} from "../protocol.js" */
/** @import {Page} from "../types.js" */
/** @import {Description} from "../views/dom.js" */
import { addressText, isLoopback, loadPublicSite, route } from "../app/address.js";
import { post } from "../app/admin.js";
import { counted, listedName } from "../app/phrases.js";
import { query } from "../app/server.js";
import { notify } from "../app/state.js";
import { div, h, listItem } from "../views/dom.js";
import { checkbox, ticked } from "../views/forms.js";
import { button, buttonLink, PRIMARY, row, soft, stack, warning } from "../views/widgets.js";

/** An image's address would give the code away, so the QR code is fetched with a POST and drawn in the page. @param {URL} url */
async function secretQrCode(url) {
  const response = await post("secret-qr.svg", url.href);
  const text = await response.text().catch(() => "");
  if (!response.ok || !text) return notify(`The QR codes could not be made. ${text}`);
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const paths = [...svg.querySelectorAll("path")].map((path) =>
    h("path", { d: path.getAttribute("d"), fill: path.getAttribute("fill") }),
  );
  const look = { viewBox: svg.getAttribute("viewBox"), "shape-rendering": "crispEdges" };
  return h("svg", { role: "img", "aria-label": "QR code that signs in", ...look }, paths);
}

/** Text of more than `usual` characters is set smaller, so that a card keeps its height. @param {string} kind @param {string} text @param {number} usual */
const cardLine = (kind, text, usual) =>
  h("p", { class: text.length > 2 * usual ? `${kind} very-long` : text.length > usual ? `${kind} long` : kind }, text);

const loopbackText = (/** @type {URL} */ site) =>
  `The address on the cards, ${addressText(site)}, works only on this computer. Start the server with --public-url.`;

/** @param {string} className @param {string | undefined} only One member's name. @returns {Page} */
export function cardsPage(className, only) {
  /** @type {{site: URL, className: string, members: Member[]} | undefined} Set once every card has its QR code. */ let sheet;
  /** @type {Map<string, Description>} By the member's code. */ const qrCodes = new Map();
  let isOnScreen = false;

  async function load() {
    const [site, answer] = await Promise.all([loadPublicSite(), query({ type: "class", class: className })]);
    if (!site || !answer) return;
    const members = answer.members.filter(({ name }) => !only || name === only);
    for (const { code } of members) {
      const picture = qrCodes.get(code) ?? (await secretQrCode(new URL(route("code", code), site)));
      if (!picture) return;
      qrCodes.set(code, picture);
    }
    sheet = { site, className: answer.class, members };
  }

  /** @param {Member} member @param {URL} site */
  function cardView(member, site) {
    const [name, code] = [listedName(member), member.code];
    const lines = [
      cardLine("name", name, 20),
      cardLine("class", `Class ${sheet?.className}`, 24),
      h("p", { class: "code" }, code),
      cardLine("site", addressText(site), 24),
    ];
    return listItem(code, qrCodes.get(code), div({}, lines));
  }

  function view() {
    const { site, members = [] } = sheet ?? {};
    const cards = site && members.map((member) => cardView(member, site));
    const about = `${counted(members.length, "card")} to print, 30 to a sheet. Whoever has a card can sign in as that pupil.`;
    const showing = ticked(isOnScreen, (on) => (isOnScreen = on));
    return stack(
      div(
        "stack unprinted",
        h("h1", {}, only ? `The card of ${members[0] ? listedName(members[0]) : only}` : `The cards of ${className}`),
        soft(!sheet ? "Making the cards…" : members.length > 0 ? about : "There is no card to print."),
        site && isLoopback(site) && warning(loopbackText(site)),
        row(
          button("Print", () => print(), { ...PRIMARY, disabled: members.length === 0 }),
          buttonLink("Back to the class", route("class", className)),
        ),
        members.length > 0 && checkbox("Show the cards on this screen", showing),
      ),
      cards && h("ul", { class: isOnScreen ? "sheet" : "sheet print-only" }, cards),
    );
  }

  return { section: "teacher", look: "printing", forTeacher: true, load, refreshMs: 5000, view };
}
