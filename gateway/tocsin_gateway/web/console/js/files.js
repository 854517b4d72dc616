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

/** The documents of a file, and its rows that are none. */
export async function wholeFile(file) {
  const all = [];
  for await (const { rows } of readFile(file, { ignore_dates: true })) all.push(...rows);
  const [documents, rejected] = [all.flatMap((row) => row.document ?? []), all.filter((row) => row.problem)];
  const firstProblem = rejected[0] && `${file.name}${rejected[0].line ? `, line ${rejected[0].line}` : ""}: ${rejected[0].problem}`;
  if (!documents.length) throw new Error(firstProblem);
  return { documents, rejected: rejected.length, firstProblem };
}
