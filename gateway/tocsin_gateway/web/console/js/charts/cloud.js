// A word cloud. Choosing a word shows what can be done with it.

import { fill, h } from "../dom.js";
import { plural } from "../format.js";

/** `terms` have `text`, `count` and perhaps `kind`. `actions(term)` gives the buttons for a chosen one. */
export function cloud(terms, actions) {
  const most = Math.max(...terms.map((term) => term.count));
  const chosen = h("div.actions.cloud-actions", { "aria-live": "polite" });
  const word = (term) => {
    const weight = Math.sqrt(term.count / most);
    const onclick = () => {
      fill(chosen, h("span", h("strong", term.text), ` ${plural(term.count, "mention")}`), actions(term));
      chosen.querySelector("a, button")?.focus();
    };
    const style = { fontSize: `${0.75 + weight * 0.95}rem`, fontWeight: weight > 0.6 ? 650 : 450 };
    return h("button", { class: term.kind, style, onclick }, term.text);
  };
  const alphabetical = [...terms].sort((a, b) => a.text.localeCompare(b.text));
  return [h("div.cloud", alphabetical.map(word)), chosen];
}
