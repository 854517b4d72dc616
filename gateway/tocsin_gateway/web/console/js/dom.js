// Building elements. Strings always become text nodes, so nothing from a document is ever read as markup.

function build(element, classes, rest) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name === "class") value && element.classList.add(...value.split(" "));
    else if (name.startsWith("aria-")) value != null && element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(rest));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

/** h("p.note", {attribute: value, onclick}, ...children). The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

/** The same for SVG. */
export function s(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Replaces an element's children. The focus stays on the control with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...nodes(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

/** A link to the web, or plain text if the address is anything but HTTP. */
export function outLink(url, ...children) {
  const safe = /^https?:\/\//i.test(url ?? "");
  return safe ? h("a.out", { href: url, target: "_blank", rel: "noopener noreferrer" }, children) : h("span", children);
}

/** Text with spans wrapped by `wrap(span, words)`. Offsets count code points. A span that overlaps another is skipped. */
export function marked(text, spans, wrap) {
  const characters = Array.from(text ?? "");
  const parts = [];
  let at = 0;
  for (const span of [...(spans ?? [])].sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || b.end - a.end)) {
    const start = span.start ?? 0;
    if (start < at) continue;
    parts.push(characters.slice(at, start).join(""), wrap(span, characters.slice(start, span.end).join("")));
    at = span.end;
  }
  return [...parts, characters.slice(at).join("")];
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
