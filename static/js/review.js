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
    const wanted = /^(passage|added)-/.test(current.id) ? own[0] : own.at(-1); // a sentence's start; an item's remark, if any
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
    const present = form.hidden && shown && !hasDraft(form) ? document.querySelector(`[data-opens="${form.id}"]`) : null;
    for (const [name, value] of Object.entries(present?.dataset ?? {})) if (name !== "opens") form.elements[name].value = value;
    form.hidden = !shown;
    opener.ariaExpanded = shown;
  }

  const draftName = (field) => `${location.pathname} ${field.form.id} ${field.name}`;
  const typedFields = (within) => within.querySelectorAll(".annotating :is(textarea, select, input:not([type=hidden]))");
  const keptFields = (within) => [...typedFields(within), ...within.querySelectorAll(".annotating :is([name=was], [name=page], [name=start])")];
  const hasDraft = (form) => keptFields(form).some((field) => sessionStorage.getItem(draftName(field)) !== null);

  function restoreDrafts() {
    for (const field of keptFields(document)) {
      const draft = sessionStorage.getItem(draftName(field));
      if (draft === null || draft === field.value) continue;
      field.value = draft;
      reveal(field.form, true);
      field.closest(".point")?.setAttribute("open", "");
    }
  }

  function keepDraft({ target }) {
    const form = target.closest(".annotating");
    if (form && !form.hidden) for (const field of keptFields(form)) sessionStorage.setItem(draftName(field), field.value);
  }

  function clear(form) {
    reveal(form, false);
    document.activeElement.blur(); // now, so that its last change is not kept after the draft is dropped
    for (const field of keptFields(form)) sessionStorage.removeItem(draftName(field));
    form.reset();
  }

  function afterSaving(form, key) {
    clear(form);
    if (form.id === "adding") {
      history.replaceState(history.state, "", `#${key}`);
      return location.reload();
    }
    const point = form.closest(".point");
    const all = points();
    const later = [...all.slice(all.indexOf(point)), ...all].find(isUnread);
    if (point) moveTo(form.elements.kind.value === "read" ? (later ?? point) : point);
  }

  for (const edit of ["input", "change"]) document.addEventListener(edit, keepDraft);

  document.addEventListener("focusin", ({ target }) => select(target.closest(".point")));

  document.addEventListener("click", ({ target, isTrusted }) => {
    select(target.closest(".point"));
    if (target.matches("[data-enlarge]")) enlarge(target);
    if (target.matches("[data-abandon]")) clear(target.form);
    if (target.dataset.cites) moveTo(document.getElementById(target.dataset.cites.split(" ")[0]));
    const form = document.getElementById(target.getAttribute("aria-controls"));
    if (!form) return;
    // A key only ever opens a form: if it closed one, the words meant for it would act as keys.
    reveal(form, form.hidden || !isTrusted || form.id === "adding");
    const [first] = typedFields(form);
    first.focus();
    if (first.matches("input")) first.select(); // typing replaces the machine's value
  });

  document.addEventListener("keydown", (event) => {
    const form = event.target.closest(".annotating");
    if (form && event.key === "Enter" && (event.ctrlKey || event.metaKey)) return form.requestSubmit();
    if (form && event.key === "Escape") return form.closest(".point") ? moveTo(form.closest(".point")) : event.target.blur();
    if (form) return; // its buttons are tabbed through while typing
    // AltGr, which some keyboards need for the brackets, is reported as Ctrl with Alt.
    if (isTyping() || event.metaKey || (event.ctrlKey && !event.altKey) || (event.repeat && event.key === "r")) return;
    const step = { j: 1, k: -1 }[event.key];
    const controls = [...(current?.open ? current.querySelectorAll("[data-shortcut]") : []), ...document.querySelectorAll(":is(nav, .pane) [data-shortcut]")];
    const control = controls.find((each) => each.dataset.shortcut === event.key && !each.hidden);
    if (step) moveTo(points()[points().indexOf(current) + step]);
    else control?.click();
    if (step || control) event.preventDefault();
  });

  // A refusal quotes what was typed, and is plain text: it must never be parsed as a part of the page.
  document.addEventListener("htmx:beforeSwap", (event) => event.detail.xhr.getResponseHeader("X-Refused") && event.preventDefault());

  // A save has redrawn the part that was asking for news, so this answer is the older one.
  document.addEventListener("htmx:beforeSwap", (event) => event.detail.requestConfig.elt.isConnected || event.preventDefault());

  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (!elt.matches("form[hx-post]")) return;
    const refusal = xhr.getResponseHeader("X-Refused") ? xhr.responseText : "";
    elt.querySelector("[role=alert]").textContent = refusal;
    if (xhr.getResponseHeader("X-Refused") === "changed") elt.elements.was.value = ""; // they have now been told
    if (xhr.getResponseHeader("X-Saved")) afterSaving(elt, xhr.getResponseHeader("X-Saved"));
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "pane" && showCited());
  window.addEventListener("load", showCited); // the images have their heights now
  document.addEventListener("error", ({ target }) => target.matches("figure.sheet img") && explainMissing(target), true);
  for (const image of document.querySelectorAll("figure.sheet img")) if (image.complete && !image.naturalWidth) explainMissing(image);

  // Next passes over what has been read, so only this tab knows the way back.
  const [previous, next] = ["[", "]"].map((key) => document.querySelector(`nav [data-shortcut="${key}"]`));
  const cameFrom = sessionStorage.getItem(`before ${location.pathname}`);
  if (cameFrom) Object.assign(previous, { href: cameFrom, hidden: false });
  next?.addEventListener("click", () => sessionStorage.setItem(`before ${next.pathname}`, location.pathname));

  restoreDrafts();
  const linked = points().find((point) => `#${point.id}` === location.hash);
  if (linked) moveTo(linked);
  else select(points().find(isUnread) ?? points().find((point) => point.open));
})();
