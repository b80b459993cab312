// What is left when Python does not start: the cause, a retry and a backup.
const LISTS = {
  "fightcard:character:": "characters",
  "fightcard:document:": "documents",
  "fightcard:edition:": "editions",
  "fightcard:fight:": "fights",
};
const DRAFTS = "fightcard:draft:";

function parseRecord(text) {
  try {
    const record = JSON.parse(text);
    return record && record.constructor === Object ? record : null;
  } catch {
    return null;
  }
}

// The format of the app's own backups, so that it imports this one like any other.
function backup() {
  const file = { fightcard: "backup", version: 3, drafts: [], unreadable: [] };
  for (const list of Object.values(LISTS)) file[list] = [];
  for (const key of Object.keys(localStorage).sort()) {
    const draft = key.startsWith(DRAFTS) && parseRecord(localStorage.getItem(key));
    if (draft) file.drafts.push({ route: key.slice(DRAFTS.length), draft });
    const prefix = Object.keys(LISTS).find((each) => key.startsWith(each));
    if (!prefix) continue;
    const text = localStorage.getItem(key);
    const record = parseRecord(text);
    if (record) file[LISTS[prefix]].push(record);
    else file.unreadable.push({ key, text });
  }
  return JSON.stringify(file, null, 2);
}

function saveBackup() {
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([backup()], { type: "application/json" }));
    link.download = `fightcard-backup-${new Date().toISOString().slice(0, 10)}.json`;
    link.click();
  } catch {
    showCause("This browser blocks storage, so there is nothing to back up.");
  }
}

function showCause(text) {
  document.querySelector(".shell-cause").textContent = text;
}

// These came with Safari 16.4, Chrome 111 and Firefox 121. A browser without them still gets its try.
const isOld = () =>
  !window.DecompressionStream ||
  !CSS.supports("color", "color-mix(in srgb, red, red)") ||
  !CSS.supports("selector(:has(a))");

function showFailure(cause) {
  const screen = document.getElementById("shell-failure").content.cloneNode(true);
  const reason = isOld() ? "old" : window.WebAssembly ? "other" : "off";
  for (const advice of screen.querySelectorAll("[data-when]")) {
    if (advice.dataset.when !== reason) advice.remove();
  }
  screen.querySelector("[name=retry]").addEventListener("click", () => location.reload());
  screen.querySelector("[name=backup]").addEventListener("click", saveBackup);
  const app = document.getElementById("app");
  app.inert = false;
  app.textContent = "";
  app.append(screen);
  // A Python error's message is a whole traceback, which ends with the cause.
  showCause(cause.trim().split("\n").pop());
  document.documentElement.dataset.failed = "";
}

addEventListener("fightcard:failed", ({ detail }) => showFailure(detail));
addEventListener(
  "error",
  ({ target, error }) => {
    if (target.id === "boot") showFailure("Could not download the app's scripts");
    else if (error instanceof SyntaxError && isOld()) showFailure(String(error));
  },
  { capture: true },
);
