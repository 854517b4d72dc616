// Calls Tocsin over gRPC: stores two invented reports, pages through a search, reads a stream and decodes an error.
// It reads TOCSIN_SERVER (default 127.0.0.1:8643), TOCSIN_KEY (an analyst's) and, for TLS, TOCSIN_CA_FILE.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const { TOCSIN_SERVER = "127.0.0.1:8643", TOCSIN_KEY, TOCSIN_CA_FILE } = process.env;

const contract = protoLoader.loadSync(
  ["tocsin/v1/ingest.proto", "tocsin/v1/search.proto", "tocsin/v1/signals.proto", "google/rpc/error_details.proto"],
  { includeDirs: [fileURLToPath(new URL("../../protos", import.meta.url))], keepCase: true, enums: String, arrays: true },
);
const { IngestService, SearchService, SignalService } = grpc.loadPackageDefinition(contract).tocsin.v1;

const credentials = TOCSIN_CA_FILE ? grpc.credentials.createSsl(readFileSync(TOCSIN_CA_FILE)) : grpc.credentials.createInsecure();
// gRPC takes answers of 4 MB by default, and Tocsin's may have 64.
const connect = (Service) => new Service(TOCSIN_SERVER, credentials, { "grpc.max_receive_message_length": 64 * 2 ** 20 });
const [ingest, search, signals] = [IngestService, SearchService, SignalService].map(connect);

const metadata = new grpc.Metadata();
if (TOCSIN_KEY) metadata.set("authorization", `Bearer ${TOCSIN_KEY}`);

const call = (client, method, request) => promisify(client[method]).call(client, request, metadata, { deadline: Date.now() + 60_000 });

/** The details of a failed call, by the name of their type, such as "google.rpc.ErrorInfo". */
function errorDetails(error) {
  const [status] = error.metadata.get("grpc-status-details-bin");
  const details = status ? contract["google.rpc.Status"].deserialize(status).details : [];
  const decoded = details.map(({ type_url, value }) => {
    const type = type_url.split("/").at(-1);
    return [type, contract[type]?.deserialize(value)];
  });
  return Object.fromEntries(decoded);
}

// A batch gives one result for each item. A bad item has an error, and the others go ahead.
const source = { name: "Invented example" };
const { results } = await call(ingest, "IngestDocuments", {
  documents: [
    { id: "1", source, published: "2024-03-04", text: "Diphtheria has killed 3 children in Kano, Nigeria, out of 41 cases." },
    { id: "2", source, published: "2024-03-05", text: "Guinea has confirmed 18 cases of diphtheria and 2 deaths." },
    { id: "3", source, text: "This one has no date." },
  ],
});
for (const { status, error } of results) console.log("stored:", status, error?.message ?? "");

// Paging: send the token back until there is none. A real program would ask for larger pages.
let page_token;
do {
  const page = await call(search, "SearchSignals", { filter: { query: "diphtheria" }, page_size: 1, page_token });
  for (const { signal } of page.hits) console.log("found:", signal.title, signal.cases, signal.deaths);
  page_token = page.next_page_token;
} while (page_token);

// A stream. Without stop_when_current it stays open and tells of each change; keep the cursor to resume from.
for await (const { signal } of signals.WatchSignals({ from_start: true, stop_when_current: true }, metadata)) {
  if (signal?.condition_id === "diphtheria") console.log("changed:", signal.title, signal.alert_days.join(" "));
}

// An error has a code, a stable reason and, if one field is at fault, its name.
try {
  await call(search, "SearchSignals", { filter: { since: "last spring" } });
} catch (error) {
  const details = errorDetails(error);
  const field = details["google.rpc.BadRequest"]?.field_violations[0].field;
  console.log("refused:", grpc.status[error.code], details["google.rpc.ErrorInfo"]?.reason, field);
}
