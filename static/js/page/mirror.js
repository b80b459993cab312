// Browsers write localStorage to disk lazily, so a killed one loses its last seconds. Each change
// is therefore copied to IndexedDB, which can be made to wait for the disk.
//
// Every change has a stamp, and localStorage holds the stamp of its latest. It reaches the disk in
// order, so a copy with a later stamp than that is one that localStorage lost, and no other is.
import { within } from "./waiting.js";

const STAMP_KEY = "fightcard-stamp";
const STORE = "changes";
const MIRRORED = /^fightcard:(?!screen$)/;
const KEEP_DELETIONS_MS = 24 * 60 * 60 * 1000;
const PATIENCE_MS = 3000;

const unsent = new Map();
let database;
let isTooLate = false;

const storedStamp = () => Number(localStorage.getItem(STAMP_KEY)) || 0;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Taken now, since pyscript.js hides it for a while.
const factory = (() => {
  try {
    return indexedDB;
  } catch {
    return undefined;
  }
})();

async function open() {
  const request = factory.open("fightcard-mirror");
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore(STORE, { keyPath: "key" });
    for (const index of ["stamp", "deleted"]) store.createIndex(index, index);
  };
  return resultOf(request);
}

async function openStore(mode) {
  const begin = async () => (await database).transaction(STORE, mode, { durability: "strict" });
  try {
    database ??= open();
    return (await begin()).objectStore(STORE);
  } catch {
    database = open(); // Safari drops the connection of a page that has been in the background.
    return (await begin()).objectStore(STORE);
  }
}

// In one transaction, so that what one tap changed survives together or not at all.
async function send() {
  const changes = [...unsent.values()];
  unsent.clear();
  try {
    const store = await openStore("readwrite");
    for (const change of changes) {
      // Another tab's later change may have got there first.
      store.get(change.key).onsuccess = ({ target: { result } }) => {
        if (!(result?.stamp > change.stamp)) store.put(change);
      };
    }
  } catch {
    // Without IndexedDB, localStorage is all that there is.
  }
}

function note(key, text) {
  const stamp = Math.max(Date.now(), storedStamp() + 1);
  try {
    localStorage.setItem(STAMP_KEY, stamp);
  } catch {
    return; // There is no room for the first stamp, and a copy without one could undo later work.
  }
  if (!unsent.size) setTimeout(send);
  unsent.set(key, text === null ? { key, text, stamp, deleted: stamp } : { key, text, stamp });
}

// Stores a text, or removes it if it is null. It throws whatever localStorage throws.
export function write(key, text = null) {
  if (text !== null) localStorage.setItem(key, text);
  else if (localStorage.getItem(key) === null) return;
  else localStorage.removeItem(key);
  if (MIRRORED.test(key)) note(key, text);
}

function putBack(changes) {
  const growth = ({ key, text }) => (text?.length ?? 0) - (localStorage.getItem(key)?.length ?? 0);
  localStorage.removeItem("fightcard:screen");
  // What shrinks goes first, so that no step needs more room than the result did.
  for (const { key, text } of changes.sort((a, b) => growth(a) - growth(b))) {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  }
  localStorage.setItem(STAMP_KEY, changes.reduce((most, { stamp }) => Math.max(most, stamp), 0));
}

async function recover() {
  const store = await openStore("readonly");
  const isFirstTime = !storedStamp();
  const range = IDBKeyRange.lowerBound(storedStamp(), true);
  const later = await resultOf(store.index("stamp").getAll(range));
  if (isTooLate) return;
  // Another tab may have written since they were asked for.
  const lost = later.filter(({ stamp }) => stamp > storedStamp());
  if (lost.length) putBack(lost);
  else if (isFirstTime) copyEverything();
}

function copyEverything() {
  for (const key of Object.keys(localStorage)) {
    if (MIRRORED.test(key)) note(key, localStorage.getItem(key));
  }
}

const recovery = recover().catch(() => {}); // Storage is blocked, and the app says so itself.

// Resolves once localStorage has what it lost. A database that hangs is not waited for.
export async function recovered() {
  await within(PATIENCE_MS, recovery);
  isTooLate = true;
}

// A deletion's copy has done its work once localStorage has certainly reached the disk.
export async function forgetOldDeletions() {
  try {
    const store = await openStore("readwrite");
    const old = IDBKeyRange.upperBound(Math.min(Date.now(), storedStamp()) - KEEP_DELETIONS_MS);
    for (const key of await resultOf(store.index("deleted").getAllKeys(old))) store.delete(key);
  } catch {
    // There is no database.
  }
}

addEventListener("pagehide", () => unsent.size && send());
