// The contract, as the gateway serves it over HTTP. A field at its default is absent from a response.

export class ApiError extends Error {
  constructor({ message, status, details }) {
    super(message);
    this.status = status;
    this.reason = details?.find((detail) => detail.reason)?.reason;
  }
}

const userName = () => localStorage.getItem("user") || "analyst";

async function post(method, request, signal) {
  const headers = { "content-type": "application/json", "x-tocsin-user": encodeURIComponent(userName()) };
  if (localStorage.getItem("key")) headers.authorization = `Bearer ${localStorage.getItem("key")}`;
  const body = [request].flat().map((message) => JSON.stringify(message)).join("\n");
  const path = method.includes(".") ? method : `tocsin.v1.${method}`;
  const response = await fetch(path, { method: "POST", headers, body, signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new ApiError({ message: "Tocsin cannot be reached. Is it running?" });
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new ApiError(failure.error ?? { message: `The gateway answered with status ${response.status}.` });
}

/** call("SignalService/GetSignal", {id}). A method that takes a stream is given an array. */
export async function call(method, request = {}, signal = undefined) {
  return (await post(method, request, signal)).json();
}

/** The responses of a method that returns a stream. */
export async function* stream(method, request = {}, signal = undefined) {
  const reader = (await post(method, request, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      for (const message of lines.map((line) => JSON.parse(line))) {
        if (message.error?.status) throw new ApiError(message.error);
        yield message;
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The file that a method streams in pieces. */
export async function streamedFile(method, request) {
  const pieces = [];
  for await (const { content = "" } of stream(method, request)) {
    pieces.push(Uint8Array.from(atob(content), (character) => character.charCodeAt(0)));
  }
  return new Blob(pieces);
}

/** The items in `field` of every page of a list method. */
export async function listAll(method, field, request = {}) {
  const items = [];
  let page_token;
  do {
    const page = await call(method, { ...request, page_size: 1000, page_token });
    items.push(...(page[field] ?? []));
    page_token = page.next_page_token;
  } while (page_token);
  return items;
}

/** The response of a long-running operation, once it has one. */
export async function finished(operation, onProgress = () => {}) {
  while (!operation.done) {
    onProgress(operation.metadata);
    operation = await call("google.longrunning.Operations/WaitOperation", { name: operation.name, timeout: "0.5s" });
  }
  if (operation.error) throw new ApiError(operation.error);
  return operation.response;
}
