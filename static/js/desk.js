// Behaviour that any page can ask for with a data attribute. The content security policy allows no inline script.
"use strict";

const isTyping = () => document.activeElement?.matches("input, select, textarea") ?? false;

function showTrouble(words) {
  const box = document.getElementById("trouble");
  box.textContent = words;
  box.hidden = !words;
}

async function copyValue(button) {
  const field = document.querySelector(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C"; // the clipboard is closed to pages served over plain http
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-print], [data-copy]");
  if (button?.dataset.copy) copyValue(button);
  else if (button) window.print();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of target.closest("table").querySelectorAll("tbody:not([hidden]) input[type=checkbox]")) box.checked = target.checked;
  } else if (target.form?.matches("[data-autosubmit]") && target.type !== "search") {
    target.form.requestSubmit();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// The server knows a repeated form by its page's token. Back draws the page with a new one, so the old one goes too.
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const firstDrawn = cameBack ? history.state?.firstDrawn : null;

document.addEventListener("formdata", ({ formData }) => {
  if (!formData.has("csrfmiddlewaretoken")) return;
  if (firstDrawn) formData.set("first_drawn", firstDrawn);
  else history.replaceState({ ...history.state, firstDrawn: formData.get("csrfmiddlewaretoken") }, "");
});

// A part that refreshes itself waits while somebody is using one of its fields.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { target, xhr } = event.detail;
  if (target.matches("[data-waits-for-typing]") && target.contains(document.activeElement) && isTyping()) {
    event.preventDefault();
  }
  if (new URL(xhr.responseURL).pathname === document.body.dataset.login) {
    event.preventDefault();
    showTrouble("You have been logged out, so nothing was saved. Reload the page to log in again.");
  }
});

document.addEventListener("htmx:beforeOnLoad", () => showTrouble(""));
document.addEventListener("htmx:sendError", () => showTrouble("The server cannot be reached. What you typed is still here."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showTrouble(isPlain ? xhr.responseText : `The request was not completed (${xhr.status}). What you typed is still here.`);
});
