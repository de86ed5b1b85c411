import { workerData } from "piscina";
import { toFailure } from "../failures.js";
import { type Job, runJob } from "./codecs.js";
import type { WorkerData, WorkerResult } from "./pool.js";
import { Scorer } from "./scorer.js";

const { data, settings } = workerData as WorkerData;
const scorer = new Scorer(data, settings);

export default function work(job: Job): WorkerResult {
  try {
    return runJob(scorer, job);
  } catch (error) {
    // A thrown error would lose its class on the way, and look like a crash.
    const { code, message } = toFailure(error);
    return { code, message };
  }
}
