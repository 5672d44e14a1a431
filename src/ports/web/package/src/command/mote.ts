#!/usr/bin/env node
// The `mote` command. The C never returns to an event loop, so it runs on a thread of its own, and
// the main thread stays free to take signals and standard input. This file starts both.
import { isMainThread, workerData } from "node:worker_threads";
import type { Ends } from "./link.js";
import { runProgram } from "./program.js";
import { supervise } from "./supervisor.js";

const script = new URL(import.meta.url);
if (isMainThread) supervise(script);
else runProgram(script, workerData as Ends);
