// Measures on one source, changing firmware images as the benchmarks need, and keeps the run.
import { Connection, type Identity, type Watch } from "./connection.ts";
import { Fault, type FaultKind } from "./faults.ts";
import { type Finding, LIMITS, OWN_PREFIX, type Platform, type Run, addFinding, median, newRun } from "./run.ts";
import { type Catalogue, type ImageInfo, type Source, type Workshop, matches, overlap } from "./source.ts";

/** A host's times wander, so each is the median of this many. */
const HOST_REPEATS = 21;
/** The times of this image are compared with each other, so they take turns, and each is the best of its medians. */
const INTERLEAVED = { image: "compared", rounds: 20 };
/** Each starts a run, which is a file. */
const MAX_CLOCK_CHANGES = 16;
/** After these, uploading the Benchmark sketch is the way forward. */
const CURED_BY_UPLOAD: FaultKind[] = ["silent", "wrong-baud", "foreign-sketch", "newer-protocol"];

export interface Progress {
  label: string;
  /** From 0 to 1. */
  fraction: number;
}

export interface SessionEvents {
  onRun(run: Run): void;
  onFinding(finding: Finding): void;
  onProgress(progress: Progress): void;
  onNotice(fault: Fault): void;
  /** The connection has ended while nothing was running. */
  onLost(fault: Fault): void;
  /** Asks before a real board's firmware is overwritten. */
  mayUpload(image: string): Promise<boolean>;
}

export interface Request {
  /** Ids, which may contain *. */
  patterns: string[];
  repeats?: number;
}

export class Session {
  run: Run | undefined;
  private connection: Connection | undefined;
  private commit: string | undefined;
  private loadedImage: string | undefined;
  private watches = new Map<string, number[]>();
  private watchCount = 0;
  private clockChanges = 0;

  constructor(
    readonly source: Source,
    private readonly events: SessionEvents,
    private readonly workshop?: Workshop,
  ) {}

  get identity(): Identity | undefined {
    return this.connection?.identity;
  }

  /** Opens a real board's port and listens to what is on it. Other sources have nothing until an image is loaded. */
  async connect(signal: AbortSignal): Promise<void> {
    if (this.source.kind === "serial") await this.reopen(signal);
  }

  async close(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    await connection?.close();
    this.flushWatches();
  }

  /** Runs all that `request` matches, and returns the patterns that matched nothing. */
  async measure(request: Request, signal: AbortSignal): Promise<string[]> {
    try {
      if (!this.identity && this.source.kind === "serial") await this.reopenForUpload(signal);
      return await this.measureAll(request, signal);
    } catch (error) {
      // The board may be in the middle of a case. Closing stops a simulator, and opening again resets an Arduino.
      await this.close();
      throw error;
    }
  }

  /** Adds flash sizes to the results that have a program to link for them. */
  async measureFootprints(signal: AbortSignal): Promise<void> {
    const { run, workshop } = this;
    if (!run || !workshop) return;
    const { footprints } = await workshop.catalogue(run.board);
    const lacking = run.results.filter(({ id, ok, flash }) => ok && flash === undefined && footprints.includes(id));
    for (const [index, { id }] of lacking.entries()) {
      this.events.onProgress({ label: `Linking ${id} for its size`, fraction: index / lacking.length });
      await this.despiteBuilds(workshop.footprint(run.board, id, signal).then((size) => this.record({ id, ...size })));
    }
  }

  private async measureAll({ patterns, repeats }: Request, signal: AbortSignal): Promise<string[]> {
    const done = new Set<string>();
    const isOpen = (pattern: string): boolean => !done.has(pattern);
    const mayHave = (image: ImageInfo): boolean =>
      patterns.filter(isOpen).some((wanted) => image.patterns.some((own) => overlap(own, wanted)));

    const current = this.identity?.image;
    const isAllHere = patterns.every((pattern) => this.identity?.cases.includes(pattern));
    const images = (isAllHere ? [] : (await this.catalogue()).images).filter(
      (image) => image.name !== current && mayHave(image),
    );
    const stages = [...(current === undefined ? [] : [undefined]), ...images];
    for (const [stage, image] of stages.entries()) {
      const report = (label: string, part: number): void =>
        this.events.onProgress({ label, fraction: (stage + part) / stages.length });
      if (image && !mayHave(image)) continue;
      if (image && !(await this.despiteBuilds(this.load(image.name, report, signal)))) continue;
      const ids = (this.identity?.cases ?? []).filter((id) => isOpen(id) && patterns.some((each) => matches(each, id)));
      if (this.identity?.image === INTERLEAVED.image) {
        await this.measureInterleaved(ids, repeats ?? INTERLEAVED.rounds, report, signal);
        for (const id of ids.splice(0)) done.add(id);
      }
      for (const [index, id] of ids.entries()) {
        report(id, index / ids.length);
        await this.measureCase(id, repeats ?? (this.source.kind === "host" ? HOST_REPEATS : 1), signal);
        done.add(id);
      }
    }
    return patterns.filter((pattern) => ![...done].some((id) => matches(pattern, id)));
  }

  /** One program that does not build need not hold up the others. False if that happened. */
  private async despiteBuilds(work: Promise<void>): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      if (!(error instanceof Fault && error.kind === "build") || this.source.kind === "serial") throw error;
      this.events.onNotice(error);
      return false;
    }
  }

  private async measureCase(id: string, repeats: number, signal: AbortSignal): Promise<void> {
    for (let repeat = 0; repeat < repeats && this.connection; repeat++) {
      const finding = await this.connection.measure(id, signal);
      this.record(finding);
      if (!("samples" in finding)) return;
    }
    if (!this.connection) throw new Fault("unplugged", `The board went away during ${id}.`);
  }

  /** Keeps the samples of each benchmark's best round, or the first thing that went wrong with it. */
  private async measureInterleaved(
    ids: string[],
    rounds: number,
    report: (label: string, part: number) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const best = new Map<string, Finding>();
    const time = (finding: Finding): number => ("samples" in finding ? median(finding.samples) : -1);
    for (let round = 0; round < rounds; round++) {
      for (const id of ids) {
        report(id, round / rounds);
        const [finding, earlier] = [await this.measureRound(id, signal), best.get(id)];
        if (!earlier || time(finding) < time(earlier)) best.set(id, finding);
      }
    }
    for (const finding of best.values()) this.record(finding);
  }

  private async measureRound(id: string, signal: AbortSignal): Promise<Finding> {
    if (!this.connection) throw new Fault("unplugged", `The board went away during ${id}.`);
    return this.connection.measure(id, signal);
  }

  private async catalogue(): Promise<Catalogue> {
    const { board } = this.source;
    const catalogue = board === undefined ? undefined : await this.workshop?.catalogue(board);
    // Firmware that was on a board already may be of any commit.
    if (this.source.kind !== "serial") this.commit = catalogue?.commit;
    return catalogue ?? { images: [], footprints: [] };
  }

  private async load(image: string, report: (label: string, part: number) => void, signal: AbortSignal): Promise<void> {
    const uploads = this.source.kind === "serial";
    if (uploads && !(await this.events.mayUpload(image))) {
      signal.throwIfAborted();
      throw new Fault("needs-image", `These benchmarks are in the firmware image "${image}".`);
    }
    report(`${uploads ? "Uploading" : "Building"} the ${image} firmware`, 0);
    await this.close();
    if (uploads || this.loadedImage !== image) await this.source.load(image, signal);
    this.loadedImage = image;
    await this.reopen(signal);
  }

  private async reopenForUpload(signal: AbortSignal): Promise<void> {
    try {
      await this.reopen(signal);
    } catch (error) {
      const canUpload = this.workshop && this.source.board !== undefined;
      if (!(canUpload && error instanceof Fault && CURED_BY_UPLOAD.includes(error.kind))) throw error;
    }
  }

  private async reopen(signal: AbortSignal): Promise<void> {
    await this.close();
    const connection = await Connection.open(this.source, {
      onNotice: (fault) => this.events.onNotice(fault),
      onWatch: (watch) => this.addWatch(watch),
      onLost: (fault) => {
        this.connection = undefined;
        this.events.onLost(fault);
      },
    });
    this.connection = connection;
    await connection.greet(signal);
    const { identity } = connection;
    if (!identity) return;
    this.source.board = identity.board;
    this.startRun({ board: identity.board, clock_hz: identity.clock, compiler: identity.compiler });
  }

  /** Keeps the run, unless it was measured on something else. */
  private startRun(platform: Omit<Platform, "source">): void {
    const { run } = this;
    if (run?.board === platform.board && run.clock_hz === platform.clock_hz && run.compiler === platform.compiler)
      return;
    this.flushWatches(); // They were counted by the old run's clock.
    this.watchCount = 0;
    this.run = newRun({ ...platform, source: this.source.kind }, this.commit);
    this.events.onRun(this.run);
  }

  private record(finding: Finding): void {
    if (!this.run) return;
    addFinding(this.run, finding);
    this.events.onFinding(finding);
  }

  /** A sketch can send thousands a second, so they join the run in batches. */
  private addWatch({ id, cycles, clock }: Watch): void {
    if (this.run?.clock_hz !== clock) {
      if (++this.clockChanges > MAX_CLOCK_CHANGES) {
        this.events.onNotice(new Fault("run-full", "The sketch keeps changing its clock."));
        return;
      }
      this.startRun({ board: this.source.board ?? "other", clock_hz: clock, compiler: "unknown" });
    }
    const key = (OWN_PREFIX + id).slice(0, LIMITS.text);
    if (
      ++this.watchCount > LIMITS.samples / 2 ||
      (this.run?.results.length ?? 0) + this.watches.size >= LIMITS.results
    ) {
      this.events.onNotice(new Fault("run-full", "This run has as many samples or names as it can hold."));
      return;
    }
    if (this.watches.size === 0) setTimeout(() => this.flushWatches(), 100);
    const samples = this.watches.get(key) ?? [];
    this.watches.set(key, samples);
    samples.push(cycles);
  }

  private flushWatches(): void {
    for (const [id, samples] of this.watches) this.record({ id, samples });
    this.watches.clear();
  }
}
