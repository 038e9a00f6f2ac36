// Sends files one at a time, so that each has its own progress and one failure costs no other file.
"use strict";

(() => {
  const zone = document.getElementById("dropzone");
  if (!zone) return;
  const list = document.getElementById("sending");
  let queue = Promise.resolve();
  let waiting = 0;

  function rowFor(file) {
    const row = Object.assign(document.createElement("li"), { className: "row spread" });
    const name = Object.assign(document.createElement("span"), { textContent: file.name });
    const state = document.createElement("span");
    row.append(name, state);
    list.append(row);
    list.hidden = false;
    return row;
  }

  function post(file, batch, receivedOn, bar) {
    const body = new FormData();
    body.append("csrfmiddlewaretoken", zone.elements.csrfmiddlewaretoken.value);
    body.append("received_on", receivedOn);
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
      const cause = { 0: "The server cannot be reached, or this is a folder.", 200: "You have been logged out.", 507: "The disk is full." };
      fail(row, file, batch, response?.remark ?? cause[status] ?? `The server answered ${status}.`);
    } else if (response.remark) {
      row.lastChild.textContent = response.remark;
    } else {
      row.remove();
      list.hidden = !list.children.length;
    }
  }

  function send(file, batch, row = rowFor(file)) {
    if (file.size > Number(zone.dataset.mostBytes)) {
      row.lastChild.className = "late";
      row.lastChild.textContent = `Not uploaded: it is over ${zone.dataset.mostBytes / 2 ** 20} MB. Split it, or scan it at 200 to 300 dpi.`;
      return;
    }
    const bar = Object.assign(document.createElement("progress"), { value: 0, ariaLabel: `Sending ${file.name}` });
    const receivedOn = zone.elements.received_on.value;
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

  zone.addEventListener("submit", (event) => {
    event.preventDefault();
    const picker = zone.elements.files;
    if (!picker.files.length) return picker.click();
    sendTogether(picker.files);
    picker.value = "";
  });
  zone.elements.files.addEventListener("change", ({ target }) => target.files.length && zone.requestSubmit());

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
    sendTogether(event.dataTransfer.files);
  });
  window.addEventListener("beforeunload", (event) => waiting && event.preventDefault());
})();
