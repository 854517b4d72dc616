// Taking a search away: saving it, and downloading its results.

import { call, streamedFile } from "../api.js";
import { download, h } from "../dom.js";
import { today } from "../format.js";
import { ask, button, dialog, field, nameField, toast } from "../widgets.js";
import { filterOf, orderOf } from "./state.js";

const FORMATS = { CSV: "csv", Excel: "xlsx", GeoJSON: "geojson" };

async function downloadResults(state, ending) {
  const documents = state.scope === "documents";
  const request = { filter: filterOf(state), order_by: orderOf(state), documents, format: `RESULT_FORMAT_${ending.toUpperCase()}` };
  const file = await streamedFile("ReportService/DownloadResults", request);
  download(`${documents ? "documents" : "signals"}-${today()}.${ending}`, file);
}

function saveSearch(state) {
  const fields = [
    nameField(),
    h("p.muted", "To be told of each new alert that it finds, give either or both:"),
    field("E-mail", h("input", { name: "emails", type: "email", multiple: true }), "Separate addresses with commas."),
    field("Webhook", h("input", { name: "webhook_url", type: "url" })),
  ];
  ask("Save this search", fields, "Save", async ({ emails, ...search }) => {
    const saved = await call("SavedSearchService/CreateSavedSearch", { search: { ...search, filter: filterOf(state), emails: emails.split(",").filter(Boolean) } });
    if (!saved.webhook_secret) return toast(`${saved.name} is saved.`);
    const secret = field("Secret", h("input", { readonly: true, value: saved.webhook_secret }), "The receiver checks each message's signature with it. It is not shown again.");
    const element = dialog(`${saved.name} is saved`, secret, h("div.actions", button("Done", () => element.close())));
  });
}

export const saveButton = (state) => button("Save this search", () => saveSearch(state), { class: "small" });

export function shareTools(state) {
  return [
    state.scope !== "documents" && saveButton(state),
    h("span.muted", "Download"),
    Object.entries(FORMATS).map(([label, ending]) => button(label, () => downloadResults(state, ending), { class: "small" })),
  ];
}
