// A word cloud. Choosing a word shows what can be done with it.

import { fill, h } from "../dom.js";
import { plural } from "../format.js";
import { button, heading } from "../widgets.js";

const WORDS_SHOWN = 36;

/**
 * `lists` holds `terms` and `entities`, each with `text`, `count` and perhaps `kind`; a toggle chooses between them.
 * `actions(term, hide)` gives the buttons for a chosen word.
 */
export function cloudPanel(title, lists, actions) {
  const element = h("div");
  const hidden = new Set();

  function show(list) {
    const choice = (label, name) => button(label, () => show(name), { class: "small", "aria-pressed": list === name });
    const hide = (term) => () => {
      hidden.add(term.text);
      show(list);
      element.querySelector(".cloud button")?.focus();
    };
    const terms = (lists[list] ?? []).filter((term) => !hidden.has(term.text)).slice(0, WORDS_SHOWN);
    fill(element, heading(title, choice("Terms", "terms"), choice("Entities", "entities")), cloud(terms, (term) => actions(term, hide(term))));
  }

  show("terms");
  return element;
}

function cloud(terms, actions) {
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
