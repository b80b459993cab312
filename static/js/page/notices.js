// The page's own messages, which live outside Python's #app.

// Shows a copy of a <template>, with a handler for each of its named buttons.
export function showNotice(id, handlers = {}) {
  const notice = document.getElementById(id).content.firstElementChild.cloneNode(true);
  for (const [name, handler] of Object.entries(handlers)) {
    notice.querySelector(`[name=${name}]`).addEventListener("click", handler);
  }
  document.getElementById("shell-notices").replaceChildren(notice);
  return notice;
}

export function showProgress(fraction) {
  const stage = document.getElementById("shell-stage");
  const text = fraction < 1 ? "Downloading, just this once…" : "Starting…";
  if (stage.textContent !== text) stage.textContent = text;
  document.getElementById("shell-progress").value = fraction;
}
