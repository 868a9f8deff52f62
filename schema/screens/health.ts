import { get, nothing } from "./route.js";

export const healthRoutes = {
  health: get("/health", nothing),
  fullCheck: get("/health/verify", nothing),
};
