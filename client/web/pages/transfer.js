// #/transfer[/CODE]: takes up a name from another device. It waits for a press, so that opening a link changes nothing.
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { goToRunningGame } from "../app/seating.js";
import { state } from "../app/state.js";
import { div, h, paragraph } from "../views/dom.js";
import { form } from "../views/forms.js";
import { codeInput, SignIn } from "../views/sign_in.js";
import { link, PRIMARY, soft, warning } from "../views/widgets.js";

/** @param {string} code Empty if it is to be typed. @returns {Page} */
export function transferPage(code) {
  const signIn = new SignIn(() => {});

  /** @param {Record<string, string>} values */
  async function take(values) {
    if (!(await signIn.byTransfer(values.code))) return;
    location.replace(route());
    addEventListener("hashchange", goToRunningGame, { once: true });
  }

  const whereFrom =
    'On the device that has your name, press that name at the top of the page. In a terminal, type "transfer".';
  const view = () =>
    div(
      "stack narrow",
      h("h1", {}, "Bring your name here"),
      state.account && warning(`You are ${state.account.name} here now, and would become the other device's player.`),
      form(
        "stack card",
        take,
        paragraph(code ? "You will be the same player here as on your other device." : whereFrom),
        codeInput("The code from that device", { value: code, placeholder: "ABC-DEF-GHJ", autofocus: !code }),
        h("button", PRIMARY, "Continue"),
      ),
      signIn.progress(),
      soft(link("Play without it", route())),
    );

  return { section: "", view };
}
