import { playBaseRate } from "./baserate.js";
import { playQuestion } from "./marking.js";
import { startPage } from "./page.js";
import { ROLES } from "./roles.js";

await startPage({ ...ROLES, "base rate": playBaseRate, question: playQuestion });
