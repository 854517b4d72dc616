// The address holds the whole view: #/PAGE/ARGUMENT?PARAMETERS.

export function current() {
  const [path, ...query] = location.hash.slice(2).split("?");
  const [page, ...rest] = path.split("/");
  const argument = new URLSearchParams(`a=${rest.join("/")}`).get("a");
  return { page: page || "search", argument, parameters: new URLSearchParams(query.join("?")) };
}

export function link(page, argument = "", parameters = {}) {
  const query = new URLSearchParams(parameters).toString();
  return `#/${page}${argument && `/${encodeURIComponent(argument)}`}${query && `?${query}`}`;
}

/** The present address with some parameters set to a value or an array of them, or removed by an empty one. */
export function changed(changes) {
  const { page, argument, parameters } = current();
  for (const [name, value] of Object.entries(changes)) {
    parameters.delete(name);
    for (const one of [value].flat()) if (one) parameters.append(name, one);
  }
  return link(page, argument, parameters);
}

export function go(address) {
  if (location.hash === address) reload();
  else location.hash = address;
}

export const reload = () => dispatchEvent(new HashChangeEvent("hashchange"));
