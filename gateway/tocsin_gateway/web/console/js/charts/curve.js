// Shares that grow with effort, such as a learning curve.

import { s } from "../dom.js";
import { number, percent } from "../format.js";
import { frame, legend, responsive } from "./plot.js";

const HEIGHT = 180;

/** `steps` are the evenly spaced values of x. `lines` maps a label to its shares; the first stands out. */
export function curve(steps, lines, unit) {
  const kinds = ["cases", "deaths", "threshold"];
  const named = Object.entries(lines);
  const described = named.map(([label, shares]) => `${label} ${percent(shares.at(-1))}`).join(", ");
  const draw = (width) => {
    const plot = frame({ width, height: HEIGHT, labels: steps.map(number), top: 1, format: percent });
    const attributes = { width, height: HEIGHT, role: "img", "aria-label": `After ${steps.at(-1)} ${unit}: ${described}` };
    const last = s("circle.dot", { cx: plot.x(steps.length - 0.5), cy: plot.y(named[0][1].at(-1)), r: 3.5 });
    return s("svg", attributes, plot.axes, named.map(([, shares], index) => plot.line(shares, kinds[index])).reverse(), last);
  };
  return [responsive(draw), legend(Object.fromEntries(named.map(([label], index) => [kinds[index], label])))];
}
