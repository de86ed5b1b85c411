const ITEM = "drygrade-playground";

/** Every box and control that a score depends on. */
const fields = [...document.querySelectorAll(":is(textarea, select, [type=checkbox])[id]")];
const property = (field) => (field.type === "checkbox" ? "checked" : "value");

/** Keeps the fields and `state` for as long as the tab lives, so that a reload loses nothing. */
export function saveDraft(state) {
  const values = Object.fromEntries(fields.map((field) => [field.id, field[property(field)]]));
  try {
    sessionStorage.setItem(ITEM, JSON.stringify({ values, state }));
  } catch {
    // Past the browser's few megabytes. An older draft must not come back in this one's place.
    sessionStorage.removeItem(ITEM);
  }
}

/** Fills the fields again, and gives the state that was saved with them, if any was. */
export function restoreDraft() {
  const { values = {}, state } = JSON.parse(sessionStorage.getItem(ITEM)) ?? {};
  for (const field of fields) if (field.id in values) field[property(field)] = values[field.id];
  return state;
}
