// The other end of ../child.c.
import { createInterface } from "node:readline";

// three.quarks greets when it is imported, and the output is for answers.
console.log = () => {};

/** `frame` plays a sixtieth of a second, and `count` says how many particles are alive. */
export async function serve(frame, count) {
  for await (const line of createInterface({ input: process.stdin })) {
    let spent = 0;
    let drawn = 0;
    for (let left = Number(line); left > 0; left--) {
      // Node 20 has no clock for one thread, and the wall's would count other programs.
      const began = process.cpuUsage();
      frame();
      const { user, system } = process.cpuUsage(began);
      spent += user + system;
      drawn += count();
    }
    process.stdout.write(`${(spent * 1000) / drawn}\n`);
  }
}
