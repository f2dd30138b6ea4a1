import { unzip } from "../gzip.js";

/** @param {string} id of an element that holds gzipped text, in base 64 */
export function unzipScript(id) {
  const encoded = document.getElementById(id)?.textContent ?? "";
  return unzip(Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0)));
}
