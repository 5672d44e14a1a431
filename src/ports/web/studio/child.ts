// The script of a Web Worker that runs one command on a copy of the files. See process_web.c.
import { Files } from "./files.js";
import type { Bytes, Job, JobNews } from "./messages.js";
import { instantiate } from "./module.js";

const NEWLINE = 10;
const CRASHED = -1;

const tell = (news: JobNews) => {
  postMessage(news);
};

let line: number[] = [];

function flush(): void {
  tell({ kind: "printed", bytes: line });
  line = [];
}

function print(byte: number): void {
  line.push(byte);
  if (byte === NEWLINE) {
    flush();
  }
}

async function run(job: Job): Promise<JobNews> {
  const program = await instantiate(job.base, job.compiled, {
    stdout: print,
    stderr: print,
    printErr: () => undefined, // only a crash comes this way, and the exit code tells of that
    onMessage: (news) => {
      if (news.kind === "limit") {
        tell(news);
      }
    },
  });
  const files = new Files(program.FS);
  files.prepare();
  for (const [path, bytes] of job.files.splice(0)) {
    files.write(path, bytes);
  }
  const written: [string, Bytes][] = [];
  files.onSave((path) => written.push(...files.copy([path])));
  const code = program.callMain(job.words);
  return { kind: "ended", code, written };
}

onmessage = async (event: MessageEvent<Job>) => {
  const ending = await run(event.data).catch((): JobNews => ({
    kind: "ended",
    code: CRASHED,
    written: [],
  }));
  flush();
  tell(ending);
};
