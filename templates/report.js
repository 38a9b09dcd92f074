// Finding one's way around. The report reads in full without this.
const MANY_CLASSES = 25; // with more, the search stays at the top of the window
const USES = ["both", "label", "usual", "screen", "first", "manual", "unknown"];

const useOf = (row) => USES.find((use) => row.querySelector(".badge").classList.contains(use));
const targetOf = (link) => link && document.getElementById(link.hash.slice(1));

function showTopOf(table) {
  table.closest(".scroll").scrollTop = 0;
  table.closest(".scroll").scrollIntoView({ block: "nearest" });
}

function makeSortable(table) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  let sorted = rows;

  const keyOf = (row, column) => {
    if (column === 0) return row.cells[0].textContent;
    if (column === 1) return USES.indexOf(useOf(row));
    return Number(row.cells[column].dataset.order);
  };
  const arrange = (order) => {
    body.replaceChildren();
    for (const row of order) body.append(row);
  };

  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const keyed = rows.map((row) => [keyOf(row, column), row]);
      // An undefined figure goes last, whichever way the rest are sorted.
      keyed.sort(([a], [b]) =>
        column === 0 ? sign * collator.compare(a, b) : isNaN(a) - isNaN(b) || sign * (a - b));
      arrange((sorted = keyed.map(([, row]) => row)));
      showTopOf(table);
    });
  });
  addEventListener("beforeprint", () => arrange(rows));
  addEventListener("afterprint", () => arrange(sorted));
}

function makeSearchable(filters) {
  const section = filters.closest("section");
  const table = section.querySelector("table.sortable");
  const cards = section.querySelectorAll("article");
  const [text, verdict, count] = filters.children;
  const classes = [...table.tBodies[0].rows].map((row) => {
    const link = row.cells[0].querySelector("a");
    return { row, link, card: targetOf(link), name: row.cells[0].textContent.toLowerCase(), use: useOf(row) };
  });

  // A class, and not `hidden`, so that a print has them all.
  const apply = () => {
    const wanted = text.value.trim().toLowerCase();
    const found = classes.filter(({ name, use }) => name.includes(wanted) && [use, ""].includes(verdict.value));
    const shown = new Set(found.flatMap(({ row, card }) => [row, card]));
    const isFiltered = found.length < classes.length;
    for (const element of [...classes.map(({ row }) => row), ...cards])
      element.classList.toggle("unmatched", isFiltered && !shown.has(element));
    count.value = count.dataset.text.replace("#", found.length.toLocaleString("en"));
  };
  const reveal = (element) => {
    if (!element?.classList.contains("unmatched")) return;
    text.value = verdict.value = "";
    apply();
    element.scrollIntoView();
  };

  filters.hidden = false;
  if (classes.length > MANY_CLASSES) document.querySelector("header").before(filters);
  filters.addEventListener("input", () => {
    apply();
    showTopOf(table);
  });
  addEventListener("pageshow", () => setTimeout(apply)); // after Back, the browser fills the fields in again
  addEventListener("hashchange", () => reveal(document.querySelector(":target")));
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    reveal(targetOf(link));
    if (!link?.matches(".back")) return;
    const origin = classes.find(({ card, row }) => card === link.closest("article") && !row.matches(".unmatched"));
    setTimeout(() => origin?.link.focus()); // once the browser has followed the link
  });
  apply();
}

// A chart's cells or periods are one Tab stop: the arrow keys move among them, and Escape closes the tip.
function makeWalkable(canvas) {
  const spots = [...canvas.querySelectorAll(".cell, .period")];
  if (!spots.length) return;
  for (const spot of spots) {
    spot.tabIndex = -1;
    if (!spot.dataset.tip) continue;
    spot.setAttribute("role", "img");
    spot.setAttribute("aria-label", spot.dataset.tip);
  }
  let stop = spots[0];
  stop.tabIndex = 0;

  // The nearest in the next row or column that has any. Empty cells have no spot.
  const beside = (key) => {
    const step = ["ArrowDown", "ArrowRight"].includes(key) ? 1 : -1;
    const [along, aside] = ["ArrowUp", "ArrowDown"].includes(key) ? ["y", "x"] : ["x", "y"];
    const from = stop.getBoundingClientRect();
    const ahead = spots
      .map((spot) => {
        const to = spot.getBoundingClientRect();
        return { spot, far: step * (to[along] - from[along]), off: Math.abs(to[aside] - from[aside]) };
      })
      .filter(({ far }) => far > 0);
    const inLine = ahead.filter(({ off }) => off === 0);
    const choices = along === "x" && inLine.length ? inLine : ahead;
    return choices.sort((a, b) => a.far - b.far || a.off - b.off)[0]?.spot;
  };

  canvas.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    (stop = target).tabIndex = 0;
    canvas.classList.remove("quiet");
  });
  canvas.addEventListener("pointerover", () => canvas.classList.remove("quiet"));
  canvas.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !/^(Arrow|Home|End)/.test(event.key)) return;
    event.preventDefault();
    canvas.classList.remove("quiet");
    ({ Home: spots[0], End: spots.at(-1) }[event.key] ?? beside(event.key))?.focus();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && canvas.classList.add("quiet"));
}

document.querySelectorAll("table.sortable").forEach(makeSortable);
document.querySelectorAll(".filters").forEach(makeSearchable);
document.querySelectorAll(".canvas").forEach(makeWalkable);

// In a notebook's frame, a link to #part would load the notebook itself.
if (location.protocol === "about:")
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link) return;
    event.preventDefault();
    location.hash = link.hash;
  });
