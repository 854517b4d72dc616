// What a filter made of a text, and the words that drove it.

import { h } from "./dom.js";
import { percent, words } from "./format.js";
import { badge } from "./widgets.js";

export function cueList(cues = []) {
  const cue = ({ text, weight = 0 }) => badge(`${weight < 0 ? "−" : "+"} ${text}`, weight < 0 ? "against" : "for");
  return h("p.cues", cues.map(cue));
}

export function verdict({ relevant, score, reason, cues, model }) {
  if (relevant == null) return h("p", "Tocsin cannot read this language yet.");
  const said = relevant ? badge("Relevant", "verified") : badge(`Not relevant: ${words(reason)}`, "dismissed");
  return [h("p", said, h("span.muted", ` ${percent(score)} likely to report illness, by ${model}`)), cueList(cues)];
}
