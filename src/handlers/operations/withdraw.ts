export { restoreMemories } from "./bookkeeping.js";
