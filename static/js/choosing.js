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
  choosing.querySelector("[data-tick-all]").checked = !choosing.querySelector("[data-tenant]:not(:checked)");
  choosing.querySelector("[data-ticked]").textContent =
    `${rows} row${rows === 1 ? "" : "s"} of ${tenants} tenant${tenants === 1 ? "" : "s"} ticked`;
}

if (choosing) {
  // On the document, so that it follows the handler of "tick all".
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-tenant]")) {
      for (const row of target.closest("tbody").querySelectorAll("[data-row]")) row.checked = target.checked;
    }
    showChoice();
  });
  window.addEventListener("pageshow", showChoice);
}
