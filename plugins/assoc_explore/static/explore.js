// Comforts only: every page works without this script.
const working = document.getElementById("working");
const form = document.getElementById("question");

// The cookie now holds the token, so a bookmark or a screenshot need not.
const here = new URL(location);
if (here.searchParams.has("token")) {
  here.searchParams.delete("token");
  history.replaceState(null, "", here);
}

function showWorking(isWorking) {
  document.body.classList.toggle("working", isWorking);
  working.textContent = isWorking ? "Working…" : "";
}

async function togglePassage(link) {
  const row = link.closest("tr");
  if (link.ariaExpanded === "true") {
    row.nextElementSibling.remove();
    link.ariaExpanded = "false";
    return;
  }
  link.ariaExpanded = "true";
  const cell = row.parentElement.insertRow(row.sectionRowIndex + 1).insertCell();
  cell.colSpan = row.cells.length;
  cell.className = "passage";
  cell.textContent = "Working…";
  try {
    const text = await (await fetch(link.href)).text();
    const passage = new DOMParser().parseFromString(text, "text/html").getElementById("passage");
    passage.removeAttribute("id");
    cell.replaceChildren(passage);
  } catch {
    cell.textContent = "The explorer does not answer. Start it again, and open its new address.";
  }
}

addEventListener("pageshow", () => showWorking(false));
form.addEventListener("submit", () => showWorking(true));

// Empty fields would only lengthen the address.
form.addEventListener("formdata", ({ formData }) => {
  const filled = [...formData].filter(([, value]) => value);
  for (const name of new Set(formData.keys())) formData.delete(name);
  for (const [name, value] of filled) formData.append(name, value);
});

// A subcorpus that was chosen but not yet applied goes along to the next view.
form.addEventListener("change", () => {
  const chosen = new FormData(form).getAll("where");
  for (const tab of document.querySelectorAll("header nav a")) {
    const address = new URL(tab.href);
    address.searchParams.delete("where");
    for (const condition of chosen) address.searchParams.append("where", condition);
    tab.href = address;
  }
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/'], header a");
  if (!link || link.hasAttribute("download") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.classList.contains("node")) {
    event.preventDefault();
    togglePassage(link);
  } else {
    showWorking(true);
  }
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") showWorking(false);
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    const box = form.querySelector("input, textarea");
    box?.focus();
    box?.select();
  }
});

const copy = document.getElementById("copy");
if (copy) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById("command").textContent);
    copy.textContent = "Copied";
  });
}
