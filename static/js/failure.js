// What is left when Python does not start: the cause, a retry and a backup. It is a classic script
// that needs no other, so that it works whichever of them is missing.
const LISTS = { "fightcard:character:": "characters", "fightcard:fight:": "fights" };

function parseRecord(text) {
  try {
    const record = JSON.parse(text);
    return record?.constructor === Object ? record : null;
  } catch {
    return null;
  }
}

// The format of the app's own backups, so that it imports this one like any other.
function backup() {
  const file = { fightcard: "backup", version: 1, characters: [], fights: [], unreadable: [] };
  for (const key of Object.keys(localStorage).sort()) {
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

function showFailure(cause) {
  const screen = document.getElementById("shell-failure").content.cloneNode(true);
  screen.querySelector("[name=retry]").addEventListener("click", () => location.reload());
  screen.querySelector("[name=backup]").addEventListener("click", saveBackup);
  const app = document.getElementById("app");
  app.inert = false;
  app.replaceChildren(screen);
  // A Python error's message is a whole traceback, which ends with the cause.
  showCause(cause.trim().split("\n").at(-1));
  document.documentElement.dataset.failed = "";
}

addEventListener("fightcard:failed", ({ detail }) => showFailure(detail));
addEventListener(
  "error",
  ({ target }) => target.id === "boot" && showFailure("Could not download the app's scripts"),
  { capture: true },
);
