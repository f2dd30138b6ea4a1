// A Jupyter server refuses a message of more than 10 MB.
const PIECE_BYTES = 2_000_000;

/**
 * Send a chosen file to the kernel, each piece once the one before it has been answered.
 * @param {HTMLElement} root
 * @param {import("./player.js").Player} player
 */
export function wireUpload(root, player) {
  /** @type {File | undefined} */
  let latest;
  root.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
    const [file] = target.files;
    latest = file;
    // Choosing the same file again, once it has been mended, must count as a change.
    target.value = "";
    // Of a file that is too large, the kernel needs only the size to refuse it.
    const toSend = file.size > Number(target.dataset.mostBytes) ? new Blob() : file;
    for (let start = 0; start === 0 || start < toSend.size; start += PIECE_BYTES) {
      const content = await asBase64(toSend.slice(start, start + PIECE_BYTES));
      if (latest !== file) return;
      const value = { name: file.name, size: file.size, start, content };
      await new Promise((answered) => player.press({ action: "piece", value }, () => answered(0)));
    }
  });
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function asBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
