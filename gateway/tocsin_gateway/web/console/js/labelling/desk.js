// Answering one item after another, by keyboard.

import { fill, h, marked, outLink } from "../dom.js";
import { day, percent } from "../format.js";
import { cueList } from "../verdict.js";
import { button, empty } from "../widgets.js";

function itemView({ document: { title, text, url, published, source }, score, cues = [] }) {
  const spans = cues.filter((cue) => cue.end);
  const about = [day(published), source?.name, score != null && `${percent(score)} likely`].filter(Boolean).join(" · ");
  return [
    title && h("h3", title),
    h("p.prose", marked(text, spans, (cue, words) => h("mark", { class: cue.weight < 0 && "against" }, words))),
    cueList(cues),
    h("p.muted", outLink(url, about)),
  ];
}

/**
 * `next()` resolves to the next item, or to nothing. `answer(item, relevant)` stores true, false, or undefined for
 * "cannot tell". `verbs` are the words for the first two.
 */
export async function desk({ next, answer, verbs = ["Relevant", "Not relevant"] }) {
  const view = h("div.item", { "aria-live": "polite" });
  const answered = [];
  let item;
  let busy = false;

  function show(shown) {
    item = shown;
    fill(view, item ? itemView(item) : empty(h("h3", "Nothing is left for you to answer.")));
  }

  // A second key press must not answer an item that has not been seen.
  const say = (relevant) => async () => {
    if (busy || !item) return;
    busy = true;
    try {
      await answer(item, relevant);
      answered.push(item);
      show(await next());
    } finally {
      busy = false;
    }
  };
  const back = () => !busy && answered.length && show(answered.pop());
  const choices = { y: [verbs[0], say(true)], n: [verbs[1], say(false)], s: ["Cannot tell", say(undefined)], b: ["Back", back] };
  const buttons = Object.entries(choices).map(([key, [label, action]]) => {
    const element = button(label, action, { "aria-keyshortcuts": key, class: key === "y" && "primary" });
    element.append(" ", h("kbd", { "aria-hidden": "true" }, key));
    return [key, [label, () => element.click()], element];
  });

  show(await next());
  return { content: [h("div.actions", buttons.map(([, , element]) => element)), view], shortcuts: Object.fromEntries(buttons), show };
}
