// Paste a clinical note, and see its codes in their tree with the evidence. The note is never stored, here or there.

import { ApiError, call, listAll } from "../api.js";
import { fill, h, marked } from "../dom.js";
import { words } from "../format.js";
import { badge, card, field, form, heading, pageHeading, select } from "../widgets.js";

/** Nests codes under their ancestors, in the order of the classification. */
function tree(codes, leaf, depth = 0) {
  const groups = Map.groupBy(codes, (code) => code.ancestors?.[depth]?.code ?? code.label);
  const branch = ([name, below]) => {
    const node = below[0].ancestors?.[depth];
    return h("li", node ? [h("span.muted", `${name} ${node.title ?? ""}`), tree(below, leaf, depth + 1)] : below.map(leaf));
  };
  return h("ul.tree", [...groups].sort(([a], [b]) => a.localeCompare(b)).map(branch));
}

function coded(text, { labels = [], excluded = [], model }) {
  const [note, suggestions] = [h("p.prose"), h("div.stack")];

  function show(chosen) {
    const shown = chosen ? [chosen] : [...labels.filter((code) => code.assigned), ...excluded];
    const spans = shown.flatMap((code) => (code.cues ?? []).filter((cue) => cue.end).map((cue) => ({ ...cue, code })));
    const wrap = ({ code }, passage) => h("mark", { class: excluded.includes(code) ? "against" : "entity condition", title: `${code.label} ${code.title}` }, passage);
    const leaf = (code) =>
      h(
        "button.code",
        { "aria-pressed": code === chosen, "data-key": code.label, onclick: () => show(code === chosen ? null : code) },
        h("span", h("strong", code.label), ` ${code.title ?? ""}`),
        badge(excluded.includes(code) ? words(code.assertion) : (code.score ?? 0).toFixed(2), code.assigned && "verified"),
      );
    const others = (title, codes) => codes.length > 0 && [h("h3", title), h("div", codes.map(leaf))];
    fill(note, marked(text, spans, wrap));
    fill(
      suggestions,
      labels.some((code) => code.assigned) ? tree(labels.filter((code) => code.assigned), leaf) : h("p.muted", "No code is sure enough to assign."),
      others("Less likely", labels.filter((code) => !code.assigned)),
      others("Named, but not the patient's", excluded),
    );
  }

  show(null);
  return [card("Evidence", note), card(heading("Codes", h("span.muted", model)), suggestions)];
}

export default async function () {
  const coders = await listAll("ModelService/ListModels", "models", { kind: "coder" });
  const [evidence, codes] = [h("div"), h("div", { "aria-live": "polite" })];

  async function code({ text, model }) {
    const [coding] = (await call("Icd9Service/SuggestCodes", { documents: [{ text }], model })).results;
    if (coding.error) throw new ApiError(coding.error);
    const [left, right] = coded(text, coding);
    fill(evidence, left);
    fill(codes, right);
  }

  const fields = [
    field("Note", h("textarea", { name: "text", rows: 8, required: true, autocomplete: "off", spellcheck: "false" })),
    field("Coder", select({ name: "model" }, { "": "Default", ...Object.fromEntries(coders.map(({ name }) => [name, name])) })),
    h("div.actions", h("button.primary", "Suggest codes")),
  ];
  return {
    title: "Coding",
    content: [
      pageHeading("ICD-9-CM coding", "Choose a code to see its evidence. Notes are never stored or logged."),
      h("div.halves", h("div.stack", h("section.card", form(code, fields)), evidence), codes),
    ],
  };
}
