import { ALONE, type History, type Prompt } from "./history.js";

/** A run in the order of training. */
export interface Run {
  history: History;
  /** Every rollout, oldest first. */
  order: Uint32Array;
  /** Each rollout's index in `order`. */
  position: Uint32Array;
  /** What tells the time: the trainer's steps, the server's clock, or only the order of a log. */
  clock: "step" | "time" | "order";
}

/** Some trainers score each sample as it ends. Without a step, a longer pause starts the prompt's next group. */
const GROUP_PAUSE_MS = 60_000;
/** Fewer rollouts without a step than this are someone's trial request, and take the step before them. */
const MOST_WITHOUT_STEP = 0.05;

const SMALL_GROUP = 16;

/** Also fills in each prompt's groups. */
export function putInOrder(history: History): Run {
  history.finish();
  const { time, step, size } = history;
  const order = Uint32Array.from({ length: size }, (_, index) => index);
  const sortBy = (column: Float64Array) => order.sort((a, b) => (column[a] as number) - (column[b] as number) || a - b);
  const hasTimes = !time.some(Number.isNaN);
  if (hasTimes) sortBy(time);
  const hasSteps = step.reduce((count, each) => count + +Number.isNaN(each), 0) <= MOST_WITHOUT_STEP * size;
  if (hasSteps) {
    completeSteps(history, order, hasTimes);
    sortBy(step);
  }

  const position = new Uint32Array(size);
  order.forEach((rollout, index) => {
    position[rollout] = index;
    const prompt = history.prompt[rollout] as Prompt;
    if (prompt.groups.length === 0) prompt.groups = [[rollout]];
    else {
      const { groups } = prompt;
      const group = groups.at(-1) as number[];
      if (!sharesGroup(history, group.at(-1) as number, rollout)) groups.push([rollout]);
      // `push` leaves spare room, which would triple the memory of a small group.
      else if (group.length < SMALL_GROUP) groups[groups.length - 1] = group.concat(rollout);
      else group.push(rollout);
    }
  });
  return { history, order, position, clock: hasSteps ? "step" : hasTimes ? "time" : "order" };
}

function completeSteps({ step, notices }: History, order: Uint32Array, isByTime: boolean): void {
  let previous = 0;
  let restart: string | undefined;
  for (const rollout of order) {
    const own = step[rollout] as number;
    if (Number.isNaN(own)) step[rollout] = previous;
    else {
      // An asynchronous trainer may be a few steps behind itself.
      if (own < previous - 4) restart ??= `${previous} to ${own}`;
      previous = own;
    }
  }
  if (restart && isByTime) {
    notices.push(
      `The step went back from ${restart}, so this is a resumed run, or several runs. Rollouts of the same step are counted together: give each run a folder of its own.`,
    );
  }
}

function sharesGroup({ step, batch, time }: History, earlier: number, later: number): boolean {
  if (!Number.isNaN(step[earlier]) && !Number.isNaN(step[later])) return step[earlier] === step[later];
  if (batch[earlier] !== batch[later]) return false;
  return batch[later] !== ALONE || (time[later] as number) - (time[earlier] as number) <= GROUP_PAUSE_MS;
}

/** A stretch of `order`. */
export interface Period {
  start: number;
  end: number;
}

/** At most `count` stretches of about as many rollouts each. None splits a step, or a group that came as one. */
export function periodsOf({ history, order, clock }: Run, count: number): Period[] {
  const unit = clock === "step" ? history.step : history.batch;
  const unitAt = (index: number) => unit[order[index] as number];
  const periods: Period[] = [];
  for (let start = 0, number = 1; start < order.length; number++) {
    let end = Math.ceil((order.length * number) / count);
    if (end <= start) continue;
    while (end < order.length && unitAt(end) === unitAt(end - 1) && unitAt(end) !== ALONE) end++;
    periods.push({ start, end });
    start = end;
  }
  return periods;
}
