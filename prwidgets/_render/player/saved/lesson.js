import { playQuestion } from "./marking.js";
import { startPage } from "./page.js";
import { ROLES } from "./roles.js";

await startPage({ ...ROLES, question: playQuestion });
