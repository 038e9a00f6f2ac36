// A tenant's box stands for all its rows, so it is ticked only while they all are.
"use strict";

const choosing = document.querySelector("[data-choosing]");

function showChoice() {
  let tenants = 0;
  for (const group of choosing.querySelectorAll("tbody")) {
    const tenant = group.querySelector("[data-tenant]");
    const rows = [...group.querySelectorAll("[data-row]")];
    if (rows.length) tenant.checked = rows.every((row) => row.checked);
    tenant.indeterminate = !tenant.checked && rows.some((row) => row.checked);
    tenants += tenant.checked || tenant.indeterminate;
  }
  const rows = choosing.querySelectorAll("[data-row]:checked").length;
  choosing.querySelector("[data-tick-all]").checked = !choosing.querySelector("tbody:not([hidden]) [data-tenant]:not(:checked)");
  choosing.querySelector("[data-ticked]").textContent =
    `${rows} row${rows === 1 ? "" : "s"} of ${tenants} tenant${tenants === 1 ? "" : "s"} ticked`;
}

// Without a reload, which would lose the ticks. Whatever is ticked stays in view, so nothing unseen goes out.
function narrowTo(typed) {
  const words = typed.toLowerCase().split(/\s+/);
  for (const group of choosing.querySelectorAll("tbody")) {
    const name = group.dataset.named.toLowerCase();
    group.hidden = !group.querySelector(":checked") && !words.every((word) => name.includes(word));
  }
  showChoice();
}

if (choosing) {
  const search = document.querySelector("[name=q]");
  search.addEventListener("input", () => narrowTo(search.value));
  search.addEventListener("keydown", (event) => event.key === "Enter" && choosing.querySelector(":checked") && event.preventDefault());
  // On the document, so that it follows the handler of "tick all".
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-tenant]")) {
      for (const row of target.closest("tbody").querySelectorAll("[data-row]")) row.checked = target.checked;
    }
    showChoice();
  });
  window.addEventListener("pageshow", showChoice);
}
