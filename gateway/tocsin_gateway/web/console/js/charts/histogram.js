// Results over time. Dragging across bars chooses their days; the date fields beside it do the same by keyboard.

import { s } from "../dom.js";
import { day, dayRange, number } from "../format.js";
import { ceiling, frame, responsive } from "./plot.js";

const HEIGHT = 190;

export function histogram(bars, interval, { since, until }, choose) {
  const label = (bar) => day(bar.first_day).split(" ").slice({ year: 2, month: 1 }[interval] ?? 0).join(" ");
  return responsive((width) => {
    const top = ceiling(Math.max(...bars.map((bar) => bar.count ?? 0)));
    const plot = frame({ width, height: HEIGHT, labels: bars.map(label), top });
    const brush = s("rect.brush", { y: 0, height: plot.bottom, width: 0 });
    const drawn = bars.map((bar, index) => {
      const outside = (since && bar.last_day < since) || (until && bar.first_day > until);
      const title = `${dayRange(bar.first_day, bar.last_day)}: ${number(bar.count ?? 0)}`;
      return plot.bar(index, bar.count ?? 0, { class: outside && "faded" }, title);
    });
    const described = `Results by ${interval}, ${dayRange(bars[0].first_day, bars.at(-1).last_day)}`;
    const svg = s("svg.histogram", { width, height: HEIGHT, role: "img", "aria-label": described }, plot.axes, drawn, brush);

    let anchor = null;
    const barAt = (event) => {
      const index = Math.floor((event.clientX - svg.getBoundingClientRect().left - plot.left) / plot.slot);
      return Math.max(0, Math.min(bars.length - 1, index));
    };
    const dragged = (event) => [anchor, barAt(event)].sort((a, b) => a - b);
    svg.addEventListener("pointerdown", (event) => {
      anchor = barAt(event);
      svg.setPointerCapture(event.pointerId);
    });
    svg.addEventListener("pointermove", (event) => {
      if (anchor === null) return;
      const [first, last] = dragged(event);
      brush.setAttribute("x", plot.x(first));
      brush.setAttribute("width", plot.x(last + 1) - plot.x(first));
    });
    svg.addEventListener("pointerup", (event) => {
      if (anchor === null) return;
      const [first, last] = dragged(event);
      choose({ since: bars[first].first_day, until: bars[last].last_day });
    });
    svg.addEventListener("lostpointercapture", () => {
      anchor = null;
      brush.setAttribute("width", 0);
    });
    return svg;
  });
}
