// Choosing the words of a row that an analyst adds: on the page's image, in its text, or from a list of sentences.
"use strict";

(() => {
  const form = document.getElementById("adding");
  const opener = () => document.querySelector('[aria-controls="adding"]');
  let chosen = null; // {quote, page, start}

  function fill({ quote, page, start }) {
    Object.entries({ quote, page, start }).forEach(([name, value]) => (form.elements[name].value = value));
    form.elements.quote.dispatchEvent(new Event("change", { bubbles: true })); // kept as a draft
    document.getElementById("sentences").replaceChildren();
  }

  function choose(parts) {
    const own = parts.filter((part) => !part.isFurniture && part.text.trim());
    const kept = own.length ? own : parts; // a footer inside a sentence is no part of it
    const quote = kept.map((part) => part.text).join("").replace(/\s+/g, " ").trim();
    chosen = quote ? { quote, page: kept[0].page, start: kept[0].start } : null;
    opener().classList.toggle("primary", chosen !== null);
    opener().textContent = chosen ? "List these words" : "Add a row";
    if (chosen && !form.hidden) fill(chosen);
  }

  function* selectedText(range) {
    for (const sheet of document.querySelectorAll(".sheet.text[data-page]")) {
      if (!range.intersectsNode(sheet)) continue;
      const nodes = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
      let [before, space] = [0, " "]; // a page break parts two words
      for (let node; (node = nodes.nextNode()); before += [...node.data].length) {
        if (!range.intersectsNode(node)) continue;
        const from = node === range.startContainer ? range.startOffset : 0;
        const text = node.data.slice(from, node === range.endContainer ? range.endOffset : undefined);
        const isFurniture = node.parentElement.matches(".is-furniture");
        yield { text: space + text, page: sheet.dataset.page, start: before + from, isFurniture };
        space = isFurniture || !text.trim() ? " " : "";
      }
    }
  }

  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (selection.anchorNode?.parentElement?.closest(".sheet.text")) choose([...selectedText(selection.getRangeAt(0))]);
  });

  // An image has no text to select, so a drag from one word to another takes all that is read between them.
  const fetched = new Map();
  let drag = null;

  function wordsOn({ dataset: { page } }) {
    const load = async () => {
      const { words } = await (await fetch(`${form.dataset.words}?page=${page}`)).json();
      return words.map(([start, text, isFurniture, left, top, right, bottom]) => ({ page, start, text, isFurniture, left, top, right, bottom }));
    };
    const failed = () => {
      fetched.delete(page);
      showTrouble("This page's words could not be fetched. Try again, or select them under Text as read.");
      return [];
    };
    if (!fetched.has(page)) fetched.set(page, load().catch(failed));
    return fetched.get(page);
  }

  function pointOf({ target, clientX, clientY }) {
    const sheet = target.closest("figure.sheet");
    const box = sheet?.getBoundingClientRect();
    return sheet && { sheet, x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height, clientX, clientY };
  }

  async function wordAt({ sheet, x, y }) {
    const gap = (at, from, to) => Math.max(from - at, at - to, 0);
    const away = (word) => gap(x, word.left, word.right) + 100 * gap(y, word.top, word.bottom); // its line, above all
    return (await wordsOn(sheet)).reduce((best, word) => (best && away(best) <= away(word) ? best : word), null);
  }

  function draw(words) {
    for (const patch of document.querySelectorAll("rect.is-selected")) patch.remove();
    for (const { page, left, top, right, bottom } of words) {
      const patch = document.createElementNS("http://www.w3.org/2000/svg", "rect");
      const place = { class: "is-selected", x: left - 0.003, y: top - 0.002, width: right - left + 0.006, height: bottom - top + 0.004 };
      for (const [name, value] of Object.entries(place)) patch.setAttribute(name, value);
      document.querySelector(`figure.sheet[data-page="${page}"] svg`)?.append(patch);
    }
    choose(words);
  }

  async function selectTo(to) {
    const own = Object.assign(drag, { to });
    const sheets = [...document.querySelectorAll("figure.sheet")];
    const [first, last] = [own.from, to].map(({ sheet }) => sheets.indexOf(sheet)).sort((a, b) => a - b);
    const words = (await Promise.all(sheets.slice(first, last + 1).map(wordsOn))).flat();
    const ends = (await Promise.all([own.from, to].map(wordAt))).map((word) => words.indexOf(word));
    if (own === drag && own.to === to && !ends.includes(-1)) draw(words.slice(Math.min(...ends), Math.max(...ends) + 1));
  }

  document.addEventListener("pointerdown", (event) => {
    const from = event.button === 0 && pointOf(event);
    if (!from) return;
    drag = { from, isHeld: true };
    draw([]);
  });

  document.addEventListener("pointermove", (event) => {
    const to = drag?.isHeld && pointOf(event);
    if (to && (drag.to || Math.hypot(to.clientX - drag.from.clientX, to.clientY - drag.from.clientY) > 5)) selectTo(to);
  });

  for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => drag && (drag.isHeld = false));

  // The click that ends a selection must not open the item under it.
  const endsASelection = (target) => (target.closest("figure.sheet") ? drag?.to : target.closest(".sheet") && !getSelection().isCollapsed);
  document.addEventListener("click", (event) => endsASelection(event.target) && event.stopPropagation(), true);

  document.addEventListener("click", ({ target }) => {
    const given = target.closest("[data-quote]")?.dataset ?? (target === opener() && !form.hidden && chosen);
    if (!given) return;
    form.hidden = false;
    if (given.topic) for (const name of ["topic", "amount"]) form.elements[name].value = given[name];
    fill(given);
    form.elements.topic.focus();
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "pane" && choose([]));
  form.addEventListener("reset", () => {
    document.getElementById("sentences").replaceChildren();
    draw([]);
  });
})();
