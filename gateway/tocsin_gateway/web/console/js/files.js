// Having Tocsin read a file from this computer.

import { stream } from "./api.js";

// A request holds 64 MiB, and Base64 takes a third more than the file.
const MAX_FILE_BYTES = 45 * 2 ** 20;

/** A file's bytes, as JSON carries them. */
export async function base64(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error("The file is over 45 MiB. Compress it with gzip, or use the command line.");
  const address = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: () => reject(reader.error) });
    reader.readAsDataURL(file);
  });
  return address.split("base64,")[1];
}

/** The responses of ReadFile. */
export async function* readFile(file, options = {}) {
  yield* stream("IngestService/ReadFile", { name: file.name, content: await base64(file), ...options });
}

/** Every document of a file, which must have no bad row. */
export async function allDocuments(file) {
  const documents = [];
  for await (const { rows } of readFile(file)) {
    const bad = rows.find((row) => row.problem);
    if (bad) throw new Error(`${file.name}${bad.line ? `, line ${bad.line}` : ""}: ${bad.problem}`);
    documents.push(...rows.map((row) => row.document));
  }
  return documents;
}
