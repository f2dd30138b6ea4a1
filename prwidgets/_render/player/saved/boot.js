import { unzipScript } from "./packed.js";

// The player is saved gzipped, which takes a third of the room.
const textContent = await unzipScript("prw-player");
document.body.append(
  Object.assign(document.createElement("script"), { type: "module", textContent }),
);
