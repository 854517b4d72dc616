// Values as people read them.

const DAY = 86_400_000;
const days = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const instants = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const numbers = new Intl.NumberFormat("en");

export const SOURCE_KINDS = { SOURCE_KIND_NEWS: "News", SOURCE_KIND_OFFICIAL: "Official reports", SOURCE_KIND_POSTS: "Posts" };

export const number = (value) => (value == null ? "" : numbers.format(value));
export const percent = (share) => `${Math.round((share ?? 0) * 100)}%`;
export const plural = (count, one, many = `${one}s`) => `${number(count ?? 0)} ${count === 1 ? one : many}`;
export const day = (iso) => (iso ? days.format(new Date(iso.slice(0, 10))) : "");
export const dayRange = (first, last) => days.formatRange(new Date(first), new Date(last));
export const instant = (timestamp) => (timestamp ? instants.format(new Date(timestamp)) : "");
export const addDays = (iso, count) => new Date(Date.parse(iso) + count * DAY).toISOString().slice(0, 10);
export const capital = (text = "") => text.charAt(0).toUpperCase() + text.slice(1);
export const words = (name = "") => name.replaceAll(/[_-]/g, " ");

/** Today where the analyst sits. */
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** "TRIAGE_STATUS_NEW" as "new": every enum's name has two words. */
export const enumName = (value = "") => value.split("_").slice(2).join(" ").toLowerCase();

/** "in animals" or "in plants" if the total that a signal shows of this kind, cases or deaths, is not of people. */
export function countedIn({ counts = [], hosts = [] }, kind) {
  if (!counts.find((count) => count.kind === kind)?.non_human) return "";
  return hosts.includes("plant") ? "in plants" : "in animals";
}
