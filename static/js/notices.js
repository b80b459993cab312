// The page's own messages, which live outside Python's #app.

// A copy of a <template>, with a handler for each of its named buttons.
export function fromTemplate(id, handlers = {}) {
  const element = document.getElementById(id).content.firstElementChild.cloneNode(true);
  for (const [name, handler] of Object.entries(handlers)) {
    element.querySelector(`[name=${name}]`).addEventListener("click", handler);
  }
  return element;
}

export function showNotice(id, handlers) {
  const notice = fromTemplate(id, handlers);
  document.getElementById("shell-notices").replaceChildren(notice);
  return notice;
}

export function showProgress(fraction) {
  const stage = document.getElementById("shell-stage");
  const text = fraction < 1 ? "Downloading, just this once…" : "Starting…";
  if (stage.textContent !== text) stage.textContent = text;
  document.getElementById("shell-progress").value = fraction;
}
