// A signal's days: stories against the threshold, and the totals that reports state.

import { s } from "../dom.js";
import { day, number, plural } from "../format.js";
import { ceiling, frame, legend, responsive } from "./plot.js";

const HEIGHT = 180;

function chart(days, description, highest, draw) {
  return responsive((width) => {
    const plot = frame({ width, height: HEIGHT, labels: days.map((one) => day(one.day)), top: ceiling(highest) });
    return s("svg", { width, height: HEIGHT, role: "img", "aria-label": description }, plot.axes, draw(plot));
  });
}

export function storiesChart(days) {
  const peak = days.reduce((best, one) => ((one.stories ?? 0) > (best.stories ?? 0) ? one : best));
  const highest = Math.max(peak.stories ?? 0, ...days.map((one) => one.threshold ?? 0));
  const hasThreshold = days.some((one) => one.threshold != null);
  const draw = (plot) => {
    const bar = (one, index) =>
      plot.bar(index, one.stories ?? 0, { class: one.alert && "alert" }, `${day(one.day)}: ${plural(one.stories, "story", "stories")}`);
    const move = (at) => (days[at - 1]?.threshold == null ? "M" : "L");
    const steps = days.map((one, at) => (one.threshold == null ? "" : `${move(at)}${plot.x(at)} ${plot.y(one.threshold)}h${plot.slot}`));
    return [days.map((one, index) => one.stories > 0 && bar(one, index)), s("path.line.threshold", { d: steps.join("") })];
  };
  return [
    chart(days, `Stories a day. The most, ${peak.stories ?? 0}, came on ${day(peak.day)}.`, highest, draw),
    legend({ stories: "Stories", alert: "Day of an alert", ...(hasThreshold && { threshold: "Threshold of an excess" }) }),
  ];
}

export function countsChart(days) {
  const kinds = ["cases", "deaths"].filter((kind) => days.some((one) => one[kind] != null));
  if (!kinds.length) return null;
  const highest = Math.max(...days.flatMap((one) => kinds.map((kind) => one[kind] ?? 0)));
  const draw = (plot) =>
    kinds.map((kind) => {
      const dot = (one, index) =>
        s("circle.dot", { class: kind, cx: plot.x(index + 0.5), cy: plot.y(one[kind]), r: 3.5 }, s("title", `${day(one.day)}: ${number(one[kind])} ${kind}`));
      // A lower figure is mostly a part of the outbreak, so the line follows the highest so far.
      let record = 0;
      const records = days.map((one) => (one[kind] >= record ? (record = one[kind]) : null));
      return [plot.line(records, kind), days.map((one, index) => one[kind] != null && dot(one, index))];
    });
  return [
    chart(days, `Stated totals by day. The highest is ${number(highest)}.`, highest, draw),
    legend(Object.fromEntries(kinds.map((kind) => [kind, `Stated ${kind}`]))),
  ];
}
