// Runs on disk.
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

import { Fault, messageOf } from "./faults.ts";
import { type Run, checkFileSize, parseRun, runToJson } from "./run.ts";

/** A crash leaves the old file or the new one, never half of one. */
export function writeRun(path: string, run: Run): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) return writeFileSync(path, runToJson(run)); // A pipe cannot be replaced.
    const target = existing ? realpathSync(path) : path; // A link stays one.
    writeFileSync(`${target}.partial`, runToJson(run));
    renameSync(`${target}.partial`, target);
  } catch (error) {
    throw new Fault("not-saved", `The run could not be saved: ${messageOf(error)}`);
  }
}

export function readRun(path: string): Run {
  try {
    checkFileSize(statSync(path).size);
    return parseRun(readFileSync(path, "utf8"));
  } catch (error) {
    throw error instanceof Fault ? error : new Fault("bad-file", `The run could not be read: ${messageOf(error)}`);
  }
}

export class Archive {
  private readonly nameOf = new WeakMap<Run, string>();

  constructor(private readonly directory: string) {}

  names(): string[] {
    try {
      return readdirSync(this.directory)
        .filter((name) => name.endsWith(".json"))
        .sort()
        .reverse();
    } catch {
      return [];
    }
  }

  save(run: Run): void {
    const name = this.nameOf.get(run) ?? this.newName(run);
    writeRun(join(this.directory, name), run);
    this.nameOf.set(run, name);
  }

  /** Runs can start in the same millisecond. The board's name comes from the device. */
  private newName({ started, board, source }: Run): string {
    for (let time = Date.parse(started); ; time++) {
      const name = `${new Date(time).toISOString()}-${board.slice(0, 20)}-${source}`.replace(/[^\w-]/g, "-");
      if (!existsSync(join(this.directory, `${name}.json`))) return `${name}.json`;
    }
  }

  load(name: string): Run {
    if (!this.names().includes(name)) throw new Fault("bad-file", "There is no saved run of that name.");
    return readRun(join(this.directory, name));
  }
}
