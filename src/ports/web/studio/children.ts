// Runs the viewer's child processes as Web Workers. See process_web.c.
import type { Files } from "./files.js";
import type { Bytes, Job, JobNews } from "./messages.js";
import type { Program } from "./module.js";

const ENDED_EARLY = -1;
/** What every instance has of its own, or no command reads. */
const NOT_COPIED = ["/bin", "/dev", "/downloads", "/proc", "/tmp", "/usr"];

export class Children {
  private readonly running = new Map<number, Worker>();

  constructor(
    private readonly program: Program,
    private readonly files: Files,
    private readonly source: Pick<Job, "base" | "compiled">,
    private readonly onWritten: (written: [string, Bytes][]) => void,
  ) {}

  spawn(child: number, words: string[]): void {
    const worker = new Worker(new URL("mote-child.js", this.source.base), { type: "module" });
    this.running.set(child, worker);
    // A later child may have the same address.
    const end = (code: number) => {
      if (this.running.get(child) === worker) {
        this.end(child, code);
      }
    };
    worker.onerror = () => {
      end(ENDED_EARLY);
    };
    worker.onmessage = ({ data: news }: MessageEvent<JobNews>) => {
      if (this.running.get(child) !== worker) {
        return;
      }
      if (news.kind === "printed") {
        for (const byte of news.bytes) {
          this.program._mote_child_print(child, byte);
        }
      } else if (news.kind === "limit") {
        setTimeout(end, 1000 * news.seconds, ENDED_EARLY);
      } else {
        end(news.code);
        if (news.code === 0 && news.written.length > 0) {
          this.onWritten(news.written);
        }
      }
    };
    const files = this.files.copy(this.files.inside("/").filter((it) => !NOT_COPIED.includes(it)));
    const job: Job = { ...this.source, files, words };
    worker.postMessage(job, { transfer: files.map(([, bytes]) => bytes.buffer) });
  }

  end(child: number, code = ENDED_EARLY): void {
    const worker = this.running.get(child);
    if (worker) {
      this.running.delete(child);
      worker.terminate();
      this.program._mote_child_end(child, code);
    }
  }
}
