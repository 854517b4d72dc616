// Answering one item after another, by keyboard.

import { fill, h, marked, outLink } from "../dom.js";
import { day, percent } from "../format.js";
import { cueList } from "../verdict.js";
import { button, empty } from "../widgets.js";

/** The text with the cues that stand in it marked. */
export function withCues(text, cues) {
  const spans = cues.filter((cue) => cue.end);
  return marked(text, spans, (cue, words) => h("mark", { class: cue.weight < 0 && "against" }, words));
}

function itemView({ document: { title, text, url, published, source }, score, cues = [] }) {
  const about = [day(published), source?.name, score != null && `${percent(score)} likely`].filter(Boolean).join(" · ");
  return [
    title && h("h3", title),
    h("p.prose", withCues(text, cues)),
    cueList(cues),
    h("p.muted", outLink(url, about)),
  ];
}

/**
 * `next()` resolves to the next item, or to nothing. `answer(item, relevant)` stores true, false, or undefined for
 * "cannot tell". `verbs` are the words for the first two, and `draw(item)` shows an item. `more` maps further keys to
 * [label, action(item, settle)], where `settle(store)` awaits `store()` and moves on.
 */
export async function desk({ next, answer, verbs = ["Relevant", "Not relevant"], draw = itemView, more = {} }) {
  const view = h("div.item", { "aria-live": "polite" });
  const answered = [];
  let item;
  let busy = false;

  function show(shown) {
    item = shown;
    fill(view, item ? draw(item) : empty(h("h3", "Nothing is left for you to answer.")));
  }

  // A second key press must not answer an item that has not been seen.
  async function settle(store) {
    if (busy || !item) return;
    busy = true;
    try {
      await store();
      answered.push(item);
      show(await next());
    } finally {
      busy = false;
    }
  }
  const say = (relevant) => () => settle(() => answer(item, relevant));
  const back = () => !busy && answered.length && show(answered.pop());
  const choices = { y: [verbs[0], say(true)], n: [verbs[1], say(false)], s: ["Cannot tell", say(undefined)], b: ["Back", back] };
  for (const [key, [label, action]] of Object.entries(more)) choices[key] = [label, () => !busy && item && action(item, settle)];
  const buttons = Object.entries(choices).map(([key, [label, action]]) => {
    const element = button(label, action, { "aria-keyshortcuts": key, class: key === "y" && "primary" });
    element.append(" ", h("kbd", { "aria-hidden": "true" }, key));
    return [key, [label, () => element.click()], element];
  });

  show(await next());
  return { content: [h("div.actions", buttons.map(([, , element]) => element)), view], shortcuts: Object.fromEntries(buttons), show };
}
