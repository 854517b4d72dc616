// Deciding on a signal. Every change carries the etag that was read, so nobody's decision is overwritten unseen.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { instant } from "../format.js";
import { ask, button, enumBadge, field, toast } from "../widgets.js";

const DECISIONS = [
  ["w", "Watch", "TRIAGE_STATUS_WATCHING"],
  ["v", "Verify", "TRIAGE_STATUS_VERIFIED"],
  ["d", "Dismiss", "TRIAGE_STATUS_DISMISSED"],
  ["c", "Close", "TRIAGE_STATUS_CLOSED"],
  ["r", "Reopen", "TRIAGE_STATUS_NEW"],
];
const REASONS = ["irrelevant", "already known", "rumour disproved", "too minor", "outside our remit"];

const entry = ({ time, user, status, reason, note }) =>
  h("li", h("div", h("strong", user ?? "Tocsin"), h("span.muted", ` ${instant(time)} `), status && enumBadge(status)), reason && h("p", `Reason: ${reason}`), note && h("p.note", note));

/** `onChange(signal)` hears of every newer state. `show(signal)` gives the panel one. */
export function triagePanel(onChange) {
  let signal;
  const note = h("textarea", { rows: 2, maxlength: 10_000 });
  const [decisions, conflict, history] = [h("div.actions"), h("div"), h("ol.history")];

  async function save(change) {
    fill(conflict);
    try {
      show(await call("SignalService/TriageSignal", { id: signal.id, etag: signal.etag, note: note.value.trim(), ...change }));
      note.value = "";
      toast("Saved.");
    } catch (error) {
      if (error.status !== "ABORTED") throw error;
      show(await call("SignalService/GetSignal", { id: signal.id }));
      const who = signal.history?.at(-1)?.user ?? "Somebody";
      fill(conflict, h("p.callout.bad", { role: "alert" }, `${who} changed this signal while you were looking, so nothing was saved. Read the history, then decide again. Your note is kept.`));
    }
    onChange(signal);
  }

  function decide(status) {
    if (status !== "TRIAGE_STATUS_DISMISSED") return save({ status });
    const reason = h("input", { name: "reason", required: true, maxlength: 500, list: "reasons" });
    const choices = h("datalist", { id: "reasons" }, REASONS.map((value) => h("option", { value })));
    ask("Dismiss this signal", [field("Reason", reason, "“irrelevant” also teaches the filter."), choices], "Dismiss", (values) => save({ status, ...values }));
  }

  function show(latest) {
    signal = latest;
    const offered = DECISIONS.filter(([key, , status]) => key !== "r" || signal.status !== status);
    fill(decisions, offered.map(([key, label, status]) => button(label, () => decide(status), { "aria-pressed": signal.status === status, "aria-keyshortcuts": key })));
    fill(history, (signal.history ?? []).toReversed().map(entry));
  }

  const press = (key) => () => decisions.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
  const saveNote = button("Add the note", () => (note.value.trim() ? save({}) : note.focus()), { class: "small" });
  return {
    show,
    content: [conflict, decisions, field("Note", note), h("div.actions", saveNote), history],
    shortcuts: { ...Object.fromEntries(DECISIONS.map(([key, label]) => [key, [label, press(key)]])), n: ["Write a note", () => note.focus()] },
  };
}
