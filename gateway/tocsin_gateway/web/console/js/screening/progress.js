// How far a screening project has come.

import { curve } from "../charts/curve.js";
import { h } from "../dom.js";
import { capital, number, percent } from "../format.js";
import { badge, card, facts, meter } from "../widgets.js";
import { settled } from "./projects.js";

const CURVE_STEPS = 40;

export const stageName = (stage) => capital(stage.replace("-", " "));

const listed = (counts = {}) => Object.entries(counts).map(([name, count]) => `${name} (${number(count)})`).sort().join(", ");

function recallCurve({ found_at, stages: [first] }) {
  const read = settled(first);
  if (!found_at || read < 2) return h("p.muted", "It appears once a record is included.");
  const stride = Math.ceil(read / CURVE_STEPS);
  const steps = Array.from({ length: Math.ceil(read / stride) }, (_, index) => Math.min(read, (index + 1) * stride));
  const shares = steps.map((step) => found_at.filter((at) => at <= step).length / found_at.length);
  return curve(steps, { [`Of the ${number(found_at.length)} included so far`]: shares }, "records");
}

function advice({ can_stop, confidence }, { recall, confidence: needed }) {
  return [
    h("p", can_stop ? badge("You may stop", "verified") : badge("Go on"), ` ${Math.floor(100 * confidence)}% sure that ${percent(recall)} of the relevant records are found.`),
    meter("Confidence", confidence / needed),
  ];
}

export function progressCards({ progress, options }, queue) {
  const stageFacts = ({ name, records = 0, included = 0, excluded = 0, reasons, conflicts, agreement, screeners }) => ({
    [stageName(name)]: [
      `${number(included + excluded)} of ${number(records)} screened, ${number(excluded)} excluded`,
      [reasons && `Reasons: ${listed(reasons)}`, conflicts && `Conflicts: ${number(conflicts)}`, agreement != null && `Agreement: ${percent(agreement)}`, screeners && `By ${listed(screeners)}`].map((line) => line && h("div.muted", line)),
    ],
  });
  const own = progress.queues?.find(({ name }) => name === queue);
  return [
    card(own ? `When to stop in ${queue}` : "When to stop", advice((own ?? progress).stopping, options)),
    card("Recall curve", recallCurve(progress)),
    card(
      "PRISMA counts",
      facts({
        Identified: listed(progress.identified),
        Duplicates: number(progress.duplicates ?? 0),
        ...Object.assign({}, ...progress.stages.map(stageFacts)),
        Included: number(progress.included ?? 0),
        "Known besides": number(progress.prior_included),
      }),
    ),
  ];
}
