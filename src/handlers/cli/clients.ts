import type { Command } from "commander";

export function addClientsCommands(_program: Command): void {}
