// Sorting and filtering of the class table. The report reads in full without this.
for (const table of document.querySelectorAll("table.sortable")) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const uses = ["both", "label", "usual", "screen", "first", "manual", "unknown"];
  const useOf = (row) => uses.find((use) => row.querySelector(".badge").classList.contains(use));
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

  const keyOf = (row, column) => {
    if (column === 0) return row.cells[0].textContent;
    if (column === 1) return uses.indexOf(useOf(row));
    return Number(row.cells[column].dataset.order);
  };

  const headers = [...table.tHead.rows[0].cells];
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
      body.replaceChildren();
      for (const [, row] of keyed) body.append(row);
    });
  });

  const filters = table.closest("section").querySelector(".filters");
  const [text, verdict, count] = filters.children;
  filters.hidden = false;
  filters.addEventListener("input", () => {
    const wanted = text.value.trim().toLowerCase();
    for (const row of rows) {
      const isNamed = row.cells[0].textContent.toLowerCase().includes(wanted);
      row.hidden = !isNamed || (verdict.value !== "" && useOf(row) !== verdict.value);
    }
    count.value = count.dataset.text.replace("#", rows.filter((row) => !row.hidden).length.toLocaleString("en"));
  });
}
