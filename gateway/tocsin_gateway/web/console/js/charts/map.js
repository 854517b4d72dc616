// The world, with clustered markers. The projection is equirectangular: x is longitude + 180, y is 90 - latitude.

import { fill, h, s } from "../dom.js";
import { number } from "../format.js";

const HEIGHT = 300;
const CLUSTER_PIXELS = 34;
const MAX_SCALE = 120;
const PLACES_LISTED = 6;

let outlines;

/** Gathers points that would overlap. The commonest place of each cluster gives its position. */
function cluster(points) {
  const clusters = [];
  for (const point of points) {
    const near = clusters.find((one) => Math.hypot(one.x - point.x, one.y - point.y) < CLUSTER_PIXELS);
    if (near) near.points.push(point);
    else clusters.push({ x: point.x, y: point.y, points: [point] });
  }
  return clusters;
}

/** `choosePoints(values)` and `chooseBox([south, west, north, east])` filter the results. */
export function worldMap({ choosePoints, chooseBox }) {
  const land = s("path.land");
  const world = s("g", land);
  const markers = s("g");
  const popup = h("div.popup", { hidden: true, role: "group", "aria-label": "Places at the marker" });
  const described = "Map of the results. Arrow keys move it; plus and minus zoom.";
  const svg = s("svg", { width: "100%", height: HEIGHT, tabindex: 0, role: "group", "aria-label": described }, world, markers);
  const view = { x: 190, y: 76, scale: 0, width: 0 };
  let points = [];

  outlines ??= fetch("world.json").then((response) => response.json());
  outlines.then(({ path, units_a_degree }) => {
    land.setAttribute("transform", `scale(${1 / units_a_degree})`);
    land.setAttribute("d", path);
  });

  const within = (value, low, high) => (low > high ? (low + high) / 2 : Math.max(low, Math.min(high, value)));
  const degrees = (x, y) => [view.x + (x - view.width / 2) / view.scale, view.y + (y - HEIGHT / 2) / view.scale];

  function draw() {
    view.scale = within(view.scale, Math.min(view.width / 350, HEIGHT / 128), MAX_SCALE);
    view.x = within(view.x, view.width / 2 / view.scale, 360 - view.width / 2 / view.scale);
    view.y = within(view.y, 5 + HEIGHT / 2 / view.scale, 150 - HEIGHT / 2 / view.scale);
    const [west, north] = degrees(0, 0);
    world.setAttribute("transform", `scale(${view.scale}) translate(${-west} ${-north})`);
    const placed = points.map((point) => ({
      ...point,
      x: ((point.longitude ?? 0) + 180 - west) * view.scale,
      y: (90 - (point.latitude ?? 0) - north) * view.scale,
    }));
    popup.hidden = true;
    fill(markers, cluster(placed.filter(({ x, y }) => x >= 0 && x <= view.width && y >= 0 && y <= HEIGHT)).map(marker));
  }

  function zoom(factor, x = view.width / 2, y = HEIGHT / 2) {
    const before = degrees(x, y);
    view.scale = Math.min(MAX_SCALE, view.scale * factor);
    const after = degrees(x, y);
    view.x += before[0] - after[0];
    view.y += before[1] - after[1];
    draw();
  }

  function move(x, y) {
    view.x += x / view.scale;
    view.y += y / view.scale;
    draw();
  }

  function marker(group) {
    // One result can lie at several of the places, so their counts do not add up: the highest is a lower bound.
    const { count } = group.points[0];
    const others = group.points.length - 1;
    const label = `${group.points[0].name}${others ? ` and ${others} more` : ""}: ${others ? "at least " : ""}${number(count)}`;
    const attributes = { transform: `translate(${group.x} ${group.y})`, role: "button", tabindex: 0, "aria-label": label };
    const element = s(
      "g.marker",
      { ...attributes, onclick: () => openPopup(group, element) },
      s("circle", { r: Math.min(17, 10 + 2.6 * Math.log10(count)) }),
      s("text", { y: 3.5 }, count < 1000 ? count : `${Math.floor(count / 1000)}k`, others > 0 && "+"),
      s("title", label),
    );
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      openPopup(group, element);
    });
    return element;
  }

  function openPopup(group, from) {
    const choose = (chosen) => () => choosePoints(chosen.slice(0, 1000).map((point) => point.value));
    const place = (point) => h("button.row", { onclick: choose([point]) }, h("span", point.name), h("span.muted", number(point.count)));
    const closer = () => {
      zoom(3, group.x, group.y);
      svg.focus();
    };
    fill(
      popup,
      group.points.slice(0, PLACES_LISTED).map(place),
      h(
        "div.actions",
        group.points.length > 1 && h("button.small", { onclick: choose(group.points) }, `All ${group.points.length} places`),
        h("button.small", { onclick: closer }, "Zoom in"),
      ),
    );
    popup.hidden = false;
    popup.style.left = `${within(group.x + 18, 4, view.width - popup.offsetWidth - 4)}px`;
    popup.style.top = `${within(group.y - 16, 4, HEIGHT - popup.offsetHeight - 4)}px`;
    popup.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      popup.hidden = true;
      from.focus();
    };
    popup.querySelector("button").focus({ preventScroll: true });
  }

  function chooseView() {
    const [[west, north], [east, south]] = [degrees(0, 0), degrees(view.width, HEIGHT)];
    const box = [within(90 - south, -90, 90), within(west - 180, -180, 180), within(90 - north, -90, 90), within(east - 180, -180, 180)];
    chooseBox(box.map((value) => value.toFixed(2)));
  }

  const keys = {
    ArrowLeft: () => move(-60, 0),
    ArrowRight: () => move(60, 0),
    ArrowUp: () => move(0, -60),
    ArrowDown: () => move(0, 60),
    "+": () => zoom(1.6),
    "-": () => zoom(1 / 1.6),
  };
  const zoomAt = (factor, event) => {
    const { left, top } = svg.getBoundingClientRect();
    zoom(factor, event.clientX - left, event.clientY - top);
  };
  svg.addEventListener("keydown", (event) => {
    if (!keys[event.key]) return;
    event.preventDefault();
    svg.focus();
    keys[event.key]();
  });
  svg.addEventListener("dblclick", (event) => zoomAt(2, event));
  // A plain wheel scrolls the page. With Ctrl, which is also how a pinch arrives, it zooms.
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAt(event.deltaY < 0 ? 1.25 : 0.8, event);
  });
  svg.addEventListener("pointerdown", (event) => {
    if (event.target.closest(".marker")) return;
    popup.hidden = true;
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => svg.hasPointerCapture(event.pointerId) && move(-event.movementX, -event.movementY));

  const tools = h(
    "div.map-tools",
    h("button.small", { "aria-label": "Zoom in", onclick: keys["+"] }, "+"),
    h("button.small", { "aria-label": "Zoom out", onclick: keys["-"] }, "−"),
    h("button.small", { onclick: chooseView }, "Only this area"),
  );
  const element = h("div.map", svg, tools, popup);
  new ResizeObserver(([{ contentRect }]) => {
    view.width = contentRect.width;
    if (view.width) draw();
  }).observe(element);

  element.show = (shown) => {
    points = shown;
    if (view.width) draw();
  };
  return element;
}
