// What is left when Python does not start: the cause, a retry and a backup.
import { fromTemplate } from "./notices.js";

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

export function showFailure(error) {
  const app = document.getElementById("app");
  app.inert = false;
  app.replaceChildren(
    fromTemplate("shell-failure", { retry: () => location.reload(), backup: saveBackup }),
  );
  // A Python error's message is a whole traceback, which ends with the cause.
  showCause(String(error?.message ?? error).trim().split("\n").at(-1));
  document.documentElement.dataset.failed = "";
}
