export { labelMemories } from "./bookkeeping.js";
