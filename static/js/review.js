// The review screen: moving by keyboard, following the cited words, and keeping what is half typed.
"use strict";

(() => {
  const points = () => [...document.querySelectorAll(".point")];
  const isUnread = (point) => point.querySelector("[data-unread]") !== null;
  let current = null;

  function showCited() {
    const cited = [...document.querySelectorAll("[data-cites]")];
    for (const words of cited) words.classList.toggle("is-current", words.dataset.cites.split(" ").includes(current?.id));
    const own = cited.filter((words) => words.classList.contains("is-current"));
    for (const patch of own) patch.ownerSVGElement?.append(patch); // over any other item's patch on the same words
    if (!own.length) return;
    const pages = document.querySelector(".pages");
    const wanted = current.id.startsWith("passage-") ? own[0] : own.at(-1); // a sentence's start; an item's remark, if any
    const [words, view] = [wanted.getBoundingClientRect(), pages.getBoundingClientRect()];
    const bottom = Math.min(view.bottom, window.innerHeight);
    if (words.top < view.top + 40 || words.bottom > bottom - 40) pages.scrollTop += words.top - (view.top + bottom) / 2;
  }

  function enlarge(button) {
    const pages = document.querySelector(".pages");
    button.ariaPressed = pages.classList.toggle("is-enlarged");
    pages.scrollLeft = (pages.scrollWidth - pages.clientWidth) / 2;
    showCited();
  }

  // An image cannot say why it failed, so its address is asked again for the words.
  async function explainMissing(image) {
    const sheet = image.closest("figure.sheet");
    const answer = await fetch(image.src).catch(() => null);
    const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "status" });
    const hasWords = answer?.headers.get("Content-Type")?.startsWith("text/plain");
    notice.textContent = hasWords ? await answer.text() : "This page could not be fetched. Reload to try again.";
    const isReady = answer?.headers.get("Content-Type") === "image/png";
    if (!isReady) sheet.replaceWith(notice);
    if (!isReady && !answer?.headers.has("Retry-After")) return;
    setTimeout(() => {
      if (!sheet.isConnected && !notice.isConnected) return;
      notice.replaceWith(sheet);
      image.setAttribute("src", image.src);
    }, 1000 * (answer.headers.get("Retry-After") ?? 1));
  }

  function select(point) {
    if (!point || point === current) return;
    current?.classList.remove("is-current");
    current = point;
    point.classList.add("is-current");
    showCited();
  }

  function moveTo(point) {
    if (!point) return;
    if (current?.dataset.openedByKey && current !== point && !current.querySelector(".annotating:not([hidden])")) current.open = false;
    if (!point.open) point.dataset.openedByKey = "yes";
    point.open = true;
    select(point);
    point.querySelector("summary").focus({ preventScroll: true });
    point.scrollIntoView({ block: "nearest" });
  }

  function reveal(form, shown) {
    const opener = document.querySelector(`[aria-controls="${form.id}"]`);
    if (!opener) return;
    form.hidden = !shown;
    opener.ariaExpanded = shown;
  }

  const draftName = (field) => `${location.pathname} ${field.form.id} ${field.name}`;
  const typedFields = (within) => within.querySelectorAll(".annotating :is(textarea, select, input:not([type=hidden]))");

  function restoreDrafts() {
    for (const field of typedFields(document)) {
      const draft = sessionStorage.getItem(draftName(field));
      if (draft === null || draft === field.defaultValue) continue;
      field.value = draft;
      reveal(field.form, true);
      field.closest(".point")?.setAttribute("open", "");
    }
  }

  function afterSaving(form) {
    for (const field of typedFields(form)) sessionStorage.removeItem(draftName(field));
    form.reset();
    reveal(form, false);
    const point = form.closest(".point");
    const all = points();
    const later = [...all.slice(all.indexOf(point)), ...all].find(isUnread);
    if (point) moveTo(form.elements.kind.value === "read" ? (later ?? point) : point);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.closest(".annotating")) sessionStorage.setItem(draftName(target), target.value);
  });

  document.addEventListener("focusin", ({ target }) => select(target.closest(".point")));

  document.addEventListener("click", ({ target }) => {
    select(target.closest(".point"));
    if (target.matches("[data-enlarge]")) enlarge(target);
    if (target.dataset.cites) moveTo(document.getElementById(target.dataset.cites.split(" ")[0]));
    const form = document.getElementById(target.getAttribute("aria-controls"));
    if (!form) return;
    reveal(form, form.hidden);
    const [first] = typedFields(form);
    first.focus();
    if (first.matches("input")) first.select(); // typing replaces the machine's value
  });

  document.addEventListener("keydown", (event) => {
    const form = event.target.closest(".annotating");
    if (form && event.key === "Enter" && (event.ctrlKey || event.metaKey)) return form.requestSubmit();
    if (form && event.key === "Escape") return form.closest(".point") ? moveTo(form.closest(".point")) : event.target.blur();
    // AltGr, which some keyboards need for the brackets, is reported as Ctrl with Alt.
    if (isTyping() || event.metaKey || (event.ctrlKey && !event.altKey) || (event.repeat && event.key === "r")) return;
    const step = { j: 1, k: -1 }[event.key];
    const controls = [...(current?.open ? current.querySelectorAll("[data-shortcut]") : []), ...document.querySelectorAll(":is(nav, .pane) [data-shortcut]")];
    const control = controls.find((each) => each.dataset.shortcut === event.key);
    if (step) moveTo(points()[points().indexOf(current) + step]);
    else control?.click();
    if (step || control) event.preventDefault();
  });

  // A refusal quotes what was typed, and is plain text: it must never be parsed as a part of the page.
  document.addEventListener("htmx:beforeSwap", (event) => event.detail.xhr.getResponseHeader("X-Refused") && event.preventDefault());

  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (!elt.matches("form[hx-post]")) return;
    const refusal = xhr.getResponseHeader("X-Refused") ? xhr.responseText : "";
    elt.querySelector("[role=alert]").textContent = refusal;
    if (xhr.getResponseHeader("X-Saved")) afterSaving(elt);
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "pane" && showCited());
  window.addEventListener("load", showCited); // the images have their heights now
  document.addEventListener("error", ({ target }) => target.matches("figure.sheet img") && explainMissing(target), true);
  for (const image of document.querySelectorAll("figure.sheet img")) if (image.complete && !image.naturalWidth) explainMissing(image);

  restoreDrafts();
  const linked = points().find((point) => `#${point.id}` === location.hash);
  if (linked) moveTo(linked);
  else select(points().find(isUnread) ?? points().find((point) => point.open));
})();
