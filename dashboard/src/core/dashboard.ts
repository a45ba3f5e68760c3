// The state behind the page: commands come in, events go out. The window and the browser mode both wrap this.
import { type Command, type Event, type SourceChoice, type SourceSettings, type Status, isCommand } from "./api.ts";
import type { Archive } from "./archive.ts";
import { Fault, reportOf } from "./faults.ts";
import { type Run, runToJson } from "./run.ts";
import { type Progress, Session } from "./session.ts";
import type { Source, Workshop } from "./source.ts";

const PORT_POLL_MS = 1500;
const SAVE_DELAY_MS = 500;

export interface Sources {
  list(): Promise<SourceChoice[]>;
  create(settings: SourceSettings): Source;
  workshop?: Workshop;
}

export class Dashboard {
  private readonly status: Status = { sources: [], faults: [], saved: [] };
  private readonly listeners = new Set<(event: Event) => void>();
  private session: Session | undefined;
  private job: { abort: AbortController; finished: Promise<void> } | undefined;
  private answer: ((yes: boolean) => void) | undefined;
  private mayUpload = false;
  private pace: { since: number; fraction: number } | undefined;
  private readonly unsaved = new Set<Run>();
  private saveTimer: NodeJS.Timeout | undefined;
  private pollTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly sources: Sources,
    private readonly archive: Archive,
  ) {}

  async start(): Promise<void> {
    this.status.saved = this.archive.names();
    await this.pollSources();
    this.pollTimer = setInterval(() => void this.pollSources(), PORT_POLL_MS);
  }

  async stop(): Promise<void> {
    clearInterval(this.pollTimer);
    await this.cancel();
    await this.session?.close();
    this.save();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: Event) => void): () => void {
    listener({ type: "run", run: this.session?.run ?? null });
    listener({ type: "status", status: this.status });
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Throws only for what is no command. Other trouble becomes a fault in the status. */
  async handle(command: unknown): Promise<string | undefined> {
    if (!isCommand(command)) throw new TypeError("not a command");
    try {
      return await this.perform(command);
    } catch (error) {
      this.showFault(error);
      return undefined;
    }
  }

  private async perform(command: Command): Promise<string | undefined> {
    switch (command.type) {
      case "load":
        return runToJson(this.archive.load(command.name));
      case "connect":
        this.begin(command.source, true, async (session, signal) => {
          await session.connect(signal);
          // What is on the board already needs no upload, so it starts at once.
          if (session.identity) await session.measure({ patterns: session.identity.cases }, signal);
        });
        break;
      case "run":
        this.begin(command.source, false, async (session, signal) => {
          const absent = await session.measure(command, signal);
          if (absent.length > command.patterns.length / 2 && this.status.faults.length === 0) {
            this.showFault(
              new Fault(
                this.sources.workshop ? "elsewhere" : "needs-image",
                "This source lacks most of these benchmarks.",
              ),
            );
          }
          await session.measureFootprints(signal);
        });
        break;
      case "answer":
        this.answer?.(command.yes);
        break;
      case "dismiss":
        this.update({ faults: this.status.faults.filter(({ kind }) => kind !== command.kind) });
        break;
      case "cancel":
        await this.cancel();
    }
    return undefined;
  }

  /** Starts a job, in place of any that is running. */
  private begin(
    settings: SourceSettings,
    afresh: boolean,
    work: (session: Session, signal: AbortSignal) => Promise<void>,
  ): void {
    const abort = new AbortController();
    const finished = this.cancel().then(async () => {
      try {
        abort.signal.throwIfAborted();
        this.pace = undefined;
        this.mayUpload = false;
        this.update({ faults: [], activity: { label: "Connecting", fraction: 0 } });
        await work(await this.select(settings, afresh), abort.signal);
      } catch (error) {
        if (!abort.signal.aborted) this.showFault(error);
      }
      this.save();
      this.update({ activity: undefined });
    });
    this.job = { abort, finished };
  }

  private async cancel(): Promise<void> {
    this.job?.abort.abort();
    this.answer?.(false);
    await this.job?.finished;
  }

  private async select(settings: SourceSettings, afresh: boolean): Promise<Session> {
    const { selected } = this.status;
    this.update({ selected: settings });
    if (this.session && !afresh && selected?.id === settings.id && selected.baud === settings.baud) {
      if (!this.session.identity && settings.board) this.session.source.board = settings.board;
      return this.session;
    }
    await this.session?.close();
    this.save();
    this.session = undefined;
    this.emit({ type: "run", run: null });
    return (this.session = new Session(
      this.sources.create(settings),
      {
        onRun: (run) => this.emit({ type: "run", run }),
        onFinding: (finding) => {
          this.emit({ type: "finding", finding });
          if (this.session?.run) this.unsaved.add(this.session.run);
          this.saveTimer ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
        },
        onProgress: (progress) => this.showProgress(progress),
        onNotice: (fault) => this.showFault(fault),
        onLost: (fault) => this.showFault(fault),
        mayUpload: (image) => this.askToUpload(image),
      },
      this.sources.workshop,
    ));
  }

  /** One yes serves for all the images of a job. */
  private async askToUpload(image: string): Promise<boolean> {
    if (this.mayUpload) return true;
    this.update({ uploadQuestion: image });
    this.mayUpload = await new Promise<boolean>((resolve) => (this.answer = resolve));
    this.answer = undefined;
    this.update({ uploadQuestion: undefined });
    return this.mayUpload;
  }

  private showProgress({ label, fraction }: Progress): void {
    if (!this.pace || fraction <= this.pace.fraction) this.pace = { since: Date.now(), fraction };
    const [seconds, advance] = [(Date.now() - this.pace.since) / 1000, fraction - this.pace.fraction];
    const secondsLeft = seconds > 1 && advance > 0.03 ? Math.ceil((seconds / advance) * (1 - fraction)) : undefined;
    this.update({ activity: { label, fraction, secondsLeft } });
  }

  /** Each kind of fault is shown once, however often it happens. */
  private showFault(error: unknown): void {
    const report = reportOf(error);
    if (!this.status.faults.some(({ kind }) => kind === report.kind))
      this.update({ faults: [...this.status.faults, report] });
  }

  /** A run that could not be saved is tried again the next time. */
  private save(): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    if (this.unsaved.size === 0) return;
    try {
      for (const run of this.unsaved) {
        this.archive.save(run);
        this.unsaved.delete(run);
      }
      const saved = this.archive.names();
      if (saved.length !== this.status.saved.length) this.update({ saved });
    } catch (error) {
      this.showFault(error);
    }
  }

  private async pollSources(): Promise<void> {
    const sources = await this.sources.list();
    if (JSON.stringify(sources) !== JSON.stringify(this.status.sources)) this.update({ sources });
  }

  private update(change: Partial<Status>): void {
    this.emit({ type: "status", status: Object.assign(this.status, change) });
  }

  private emit(event: Event): void {
    for (const listener of this.listeners) listener(event);
  }
}
