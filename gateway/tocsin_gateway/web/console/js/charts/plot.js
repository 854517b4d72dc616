// What the charts share: redrawing at the width they are given, and axes.

import { fill, h, s } from "../dom.js";
import { number } from "../format.js";

/** An element that calls `draw(width)` whenever its width changes. */
export function responsive(draw) {
  const element = h("div.chart");
  let drawn = 0;
  new ResizeObserver(([{ contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (width && width !== drawn) requestAnimationFrame(() => fill(element, draw((drawn = width))));
  }).observe(element);
  return element;
}

/** A round number at or above `value` whose half is round too. */
export function ceiling(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return Math.max(2, [1, 2, 4, 6, 8, 10].find((step) => step * unit >= value) * unit);
}

/** The frame of a chart with one slot for each of `labels`, and values from 0 to `top`. */
export function frame({ width, height, labels, top, format = number }) {
  const left = 14 + 7 * format(top).length;
  const bottom = height - 20;
  const slot = (width - left) / labels.length;
  const x = (index) => left + index * slot;
  const y = (value) => bottom - (Math.min(value, top) / top) * (bottom - 14);
  const every = Math.ceil(110 / slot);
  const levels = [0, top / 2, top].map((value) => [
    s("line.grid", { x1: left, x2: width, y1: y(value), y2: y(value) }),
    s("text.tick", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ]);
  const fits = (index) => index % every === 0 && x(index) + 7 * labels[index].length <= width;
  const ticks = labels.map((label, index) => fits(index) && s("text.tick", { x: x(index), y: height - 4 }, label));
  const bar = (index, value, attributes, title) => {
    const thickness = Math.max(1, Math.min(slot - 1, slot * 0.86, 48));
    const box = { x: x(index + 0.5) - thickness / 2, y: y(value), width: thickness, height: bottom - y(value) };
    return s("rect.bar", { ...box, ...attributes }, s("title", title));
  };
  const line = (values, kind) => {
    const points = values.flatMap((value, index) => (value == null ? [] : [`${x(index + 0.5)},${y(value)}`]));
    return s("polyline.line", { class: kind, points: points.join(" ") });
  };
  return { x, y, left, slot, bottom, bar, line, axes: s("g", levels, ticks) };
}

/** {class of the swatch: label} */
export const legend = (items) => h("p.legend", Object.entries(items).map(([kind, label]) => h("span", { class: kind }, label)));
