import { workerData } from "piscina";
import { batchScorer, type ScoredBatch } from "./score-batches.js";

const score = batchScorer(workerData);

export default (batch: string): ScoredBatch => score(JSON.parse(batch));
