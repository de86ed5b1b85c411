import { searchRows } from "./api.js";
import { byId, element, inOrder, visible } from "./dom.js";
import { isRowJson } from "./typed-text.js";

const LABEL_FIELDS = [
  ...["tool_name", "optional_args", "positional_args", "alternatives", "slots", "task_complete"],
  ...["answer_format", "reasoning", "shell_tool", "shell_argument"],
];

const [truthBox, labelsBox] = ["truth", "labels"].map(byId);

/**
 * Where the boxes' text came from. `row` lasts until someone edits it, and `gone` says that the server has since lost
 * it. `labelledTool` is the tool of the row whose labels are in their box, until someone edits those.
 */
export const origin = { row: undefined, gone: false, labelledTool: undefined };

const toolOf = (command) =>
  command
    .trim()
    .replace(/^sudo\s+/, "")
    .split(/\s/)[0];

/** A row's labels would misjudge another tool's command, so they wait in their box until the tool is back. */
const labelsAreSetAside = () => origin.labelledTool !== undefined && origin.labelledTool !== toolOf(truthBox.value);

export function loadTruth(row) {
  const labels = LABEL_FIELDS.filter((name) => row[name] !== undefined).map(
    (name) => `  "${name}": ${JSON.stringify(row[name])}`,
  );
  Object.assign(origin, { row, gone: false, labelledTool: toolOf(row.ground_truth_command) });
  truthBox.value = row.ground_truth_command;
  labelsBox.value = labels.length > 0 ? `{\n${labels.join(",\n")}\n}` : "";
}

/** Reads a picked row again, from a server whose data may have changed. */
export async function reloadTruth() {
  const { row } = origin;
  if (row?.custom_id === undefined) return;
  const [found] = (await searchRows(row.custom_id.slice(0, 500), 1)).rows;
  if (origin.row !== row) return;
  if (found?.custom_id === row.custom_id) loadTruth(found);
  else origin.gone = true;
}

function parse(text, fault) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${fault}: ${cause.message}`, { cause });
  }
}

/** The truth as it stands on screen, so that no score can be of another. Throws what is wrong with it. */
export function currentTruth() {
  if (origin.gone) {
    throw new Error(`The server no longer has the row "${origin.row.custom_id}". Pick another, or edit this one.`);
  }
  if (isRowJson(truthBox.value)) return parse(truthBox.value, "The row is not valid JSON");
  const labels = labelsAreSetAside() ? {} : parse(labelsBox.value.trim() || "{}", "The labels are not valid JSON");
  if (labels?.constructor !== Object || Object.keys(labels).some((name) => !LABEL_FIELDS.includes(name))) {
    throw new Error(`The labels must be an object with any of these fields: ${LABEL_FIELDS.join(", ")}.`);
  }
  return { ...labels, ground_truth_command: truthBox.value };
}

export function showOrigin() {
  const hasLabels = labelsBox.value.trim() !== "";
  let use = hasLabels ? "in use" : "none";
  if (isRowJson(truthBox.value)) use = "those of the pasted row";
  else if (hasLabels && labelsAreSetAside()) use = `not in use, since they describe ${origin.labelledTool}`;
  byId("labels-use").textContent = visible(use);
  byId("clear-labels").hidden = !hasLabels;
  byId("query").textContent = visible([origin.row?.custom_id, origin.row?.query].filter(Boolean).join(" · "));
}

export function showNotes(notes) {
  const item = ({ severity, message }) => element("li", { className: severity }, inOrder(message));
  byId("notes").replaceChildren(...notes.map(item));
}

export function watchTruth(onEdit) {
  function edited(changes) {
    Object.assign(origin, { row: undefined, gone: false }, changes);
    onEdit();
  }
  truthBox.addEventListener("input", () => edited());
  labelsBox.addEventListener("input", () => edited({ labelledTool: undefined }));
  byId("clear-labels").addEventListener("click", () => {
    labelsBox.value = "";
    edited({ labelledTool: undefined });
  });
}
