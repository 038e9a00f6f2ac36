// Sends files one at a time, so that each has its own progress and one failure costs no other file.
"use strict";

(() => {
  const zone = document.getElementById("dropzone");
  if (!zone) return;
  const list = document.getElementById("sending");
  let queue = Promise.resolve();
  let waiting = 0;

  const paths = new WeakMap(); // of the files in a dropped folder
  const pathOf = (file) => paths.get(file) || file.webkitRelativePath || file.name;

  function rowFor(file) {
    const row = Object.assign(document.createElement("li"), { className: "row spread" });
    const name = Object.assign(document.createElement("span"), { textContent: pathOf(file) });
    const state = document.createElement("span");
    row.append(name, state);
    list.append(row);
    list.hidden = false;
    return row;
  }

  function post(file, batch, receivedOn, bar) {
    const body = new FormData();
    body.append("csrfmiddlewaretoken", zone.elements.csrfmiddlewaretoken.value);
    if (receivedOn !== undefined) body.append("received_on", receivedOn);
    body.append("path", pathOf(file));
    body.append("batch", batch);
    body.append("files", file);
    return new Promise((done) => {
      const request = new XMLHttpRequest();
      request.open("POST", zone.action);
      request.setRequestHeader("Accept", "application/json");
      request.responseType = "json";
      request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
      request.onloadend = () => done(request);
      request.send(body);
    });
  }

  function fail(row, file, batch, cause) {
    const again = Object.assign(document.createElement("button"), { className: "button small", textContent: "Retry" });
    again.onclick = () => send(file, batch, row);
    row.lastChild.className = "late";
    row.lastChild.replaceChildren(`Not uploaded. ${cause} `, again);
  }

  function settle(row, file, batch, { status, response }) {
    if (status !== 200 || !response) {
      const cause = { 0: "The server cannot be reached, or the file cannot be opened.", 200: "You have been logged out.", 507: "The disk is full." };
      fail(row, file, batch, response?.remark ?? cause[status] ?? `The server answered ${status}.`);
    } else if (response.remark) {
      row.lastChild.textContent = response.remark;
    } else {
      row.remove();
      list.hidden = !list.children.length;
    }
  }

  function send(file, batch, row = rowFor(file)) {
    const isZip = /\.zip$/i.test(file.name);
    const most = Number((isZip && zone.dataset.mostZipBytes) || zone.dataset.mostBytes);
    if (file.size > most) {
      row.lastChild.className = "late";
      const remedy = isZip ? "Unpack it and drop the folder." : "Split it, or scan it at 200 to 300 dpi.";
      row.lastChild.textContent = `Not uploaded: it is over ${most / 2 ** 20} MB. ${remedy}`;
      return;
    }
    const bar = Object.assign(document.createElement("progress"), { value: 0, ariaLabel: `Sending ${file.name}` });
    const receivedOn = zone.elements.received_on?.value;
    row.lastChild.className = "";
    row.lastChild.replaceChildren(bar);
    waiting += 1;
    queue = queue.then(async () => {
      settle(row, file, batch, await post(file, batch, receivedOn, bar));
      waiting -= 1;
      htmx.trigger(document.body, waiting ? "uploaded" : "all-uploaded");
    });
  }

  // Files chosen or dropped together share a batch, so that the pages of one return can be joined.
  function sendTogether(files) {
    // Not randomUUID, which a page served over plain HTTP lacks.
    const batch = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
    for (const file of files) send(file, batch);
  }

  async function filesUnder(entry) {
    if (entry.isFile) {
      const file = await new Promise((done, fail) => entry.file(done, fail));
      paths.set(file, entry.fullPath.slice(1));
      return [file];
    }
    const reader = entry.createReader();
    const files = [];
    // A reader gives a hundred entries at a time.
    for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
      for (const each of some) files.push(...(await filesOrNotice(each)));
    }
    return files;
  }

  function filesOrNotice(entry) {
    return filesUnder(entry).catch(() => {
      const state = rowFor({ name: entry.fullPath.slice(1) }).lastChild;
      Object.assign(state, { className: "late", textContent: "Not uploaded: the browser could not open it." });
      return [];
    });
  }

  // The entries must be taken before the drop's handler returns.
  async function droppedFiles({ items }) {
    const dropped = [...items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    return (await Promise.all(dropped.map(([entry, file]) => (entry?.isDirectory ? filesOrNotice(entry) : file)))).flat();
  }

  const pickers = [...zone.querySelectorAll("[type=file]")];
  zone.addEventListener("submit", (event) => {
    event.preventDefault();
    const files = pickers.flatMap((picker) => [...picker.files]);
    if (!files.length) return pickers[0].click();
    sendTogether(files);
    for (const picker of pickers) picker.value = "";
  });
  for (const picker of pickers) picker.addEventListener("change", () => picker.files.length && zone.requestSubmit());

  // Anywhere on the page: a file dropped beside the zone would make the browser open it and abandon the rest.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("is-over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("is-over"));
  document.addEventListener("drop", (event) => {
    zone.classList.remove("is-over");
    if (event.target.name === "form") return; // the blank form's own field
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(sendTogether);
  });
  window.addEventListener("beforeunload", (event) => waiting && event.preventDefault());
})();
