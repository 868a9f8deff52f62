import type { Command } from "commander";

export function addMirrorCommands(_program: Command): void {}
