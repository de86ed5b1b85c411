const filters = document.querySelector(".filters");
const itemsOf = (selector) =>
  [...document.querySelectorAll(selector)].map((element) => ({
    element,
    text: [...element.querySelectorAll(".searched")].map((part) => part.textContent.toLowerCase()).join(" "),
  }));
const [findings, entries] = [itemsOf(".finding"), itemsOf(".known")];

function applyFilters() {
  const [search, kind, run, target] = ["search", "kind", "run", "target"].map(
    (name) => filters.querySelector(`[name="${name}"]`).value,
  );
  const words = search.toLowerCase().split(/\s+/);
  const isInRun = ({ dataset }) => run === "" || dataset.run === run;
  const show = (items, passes) => {
    for (const { element, text } of items) {
      const isWanted =
        (target === "" || element.dataset.target === target) && words.every((word) => text.includes(word));
      element.hidden = !(isWanted && passes(element));
    }
    return `${items.filter(({ element }) => !element.hidden).length} of ${items.length}`;
  };
  filters.querySelector("output").textContent = show(
    findings,
    (element) => element.dataset.kind.includes(kind) && isInRun(element),
  );
  document.querySelector(".entry-count").textContent = `${show(entries, () => true)} entries, in ${run || "all runs"}`;
  for (const badge of document.querySelectorAll("[data-for-run]")) badge.hidden = badge.dataset.forRun !== run;
  for (const line of document.querySelectorAll(".known [data-run]")) line.hidden = !isInRun(line);
}

filters.addEventListener("input", applyFilters);
applyFilters();
