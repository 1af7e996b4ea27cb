"use strict";
const table = document.getElementById("result");
const headers = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const isNumber = headers.map((header) => header.classList.contains("number"));
const collator = new Intl.Collator();

function sortBy(header, column) {
  const [first, second] = isNumber[column] ? ["descending", "ascending"] : ["ascending", "descending"];
  const order = header.getAttribute("aria-sort") === first ? second : first;
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", order);
  const key = (row) => (isNumber[column] ? row.cells[column].title : row.cells[column].textContent);
  // Two equal infinities differ by NaN.
  const compare = isNumber[column] ? (a, b) => a - b || 0 : collator.compare;
  const sign = order === "ascending" ? 1 : -1;
  const filled = rows.filter(key).sort((a, b) => sign * compare(key(a), key(b)));
  table.tBodies[0].replaceChildren(...filled, ...rows.filter((row) => !key(row)));
}

function filterBy(text) {
  const wanted = text.normalize().trim().toLowerCase();
  for (const row of rows) {
    const labels = [...row.cells].filter((_, column) => !isNumber[column]);
    row.hidden = !labels.map((cell) => cell.textContent).join(" ").normalize().toLowerCase().includes(wanted);
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("matches").value = wanted && `${shown} of ${rows.length} rows`;
}

headers.forEach((header, column) => header.addEventListener("click", () => sortBy(header, column)));
document.getElementById("filter").addEventListener("input", (event) => filterBy(event.target.value));
