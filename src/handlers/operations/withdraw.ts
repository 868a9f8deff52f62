export { restoreMemories, withdrawMemories } from "./bookkeeping.js";
