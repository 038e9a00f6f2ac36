// A reminder may be reworded before it is opened in the mail program.
"use strict";

document.addEventListener("input", ({ target }) => {
  const link = document.querySelector(`[data-mails="${target.id}"]`);
  if (link) link.href = `${link.href.split("&body=")[0]}&body=${encodeURIComponent(target.value.replaceAll("\n", "\r\n"))}`;
});
