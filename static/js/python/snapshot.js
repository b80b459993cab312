// Python's memory with the app already imported, made on this device so that it costs no download,
// and beside it the runtime's other files, decompressed. It holds no user data, and the app starts
// without it, only slower.
import { siteURL } from "./downloads.js";

const CACHE = `fightcard-snapshot-${siteURL("")}`;
export const WASM = ["interpreter", "extension"];

// Pyodide lays out memory by what the browser supports, and keeps wasm-gc off where these show an
// iPhone or an iPad. A snapshot fits only the device that it was made for.
export const device = () => {
  const { userAgent, platform, maxTouchPoints } = navigator;
  return { userAgent, platform, maxTouchPoints };
};

// A worker has no `maxTouchPoints`, by which alone Pyodide tells an iPad from a Mac.
export function poseAs(pageDevice) {
  for (const [name, value] of Object.entries(pageDevice)) {
    Object.defineProperty(navigator, name, { value });
  }
}

const addressOf = ({ version }, name) =>
  siteURL(`saved/${name}?${new URLSearchParams({ version, ...device() })}`);

const cached = (runtime, name) => caches.match(addressOf(runtime, name), { cacheName: CACHE });

// Chromium keeps what it has compiled of a wasm file only if the service worker served it. Where
// there is none, as after a hard reload, this asks nothing of the host and gives `copy`.
export async function savedWasm(runtime, name, copy) {
  const options = { cache: "only-if-cached", mode: "same-origin" };
  const served = await fetch(addressOf(runtime, name), options).catch(() => {});
  return served?.ok ? served : copy;
}

// The snapshot, its memory and each of the runtime's files fit only each other: it is all or none.
async function allCached(runtime) {
  const names = ["snapshot", "memory", ...runtime.downloads.map(({ name }) => name)];
  try {
    const saved = await Promise.all(names.map(async (name) => [name, await cached(runtime, name)]));
    return saved.every(([, response]) => response) ? Object.fromEntries(saved) : undefined;
  } catch {
    return undefined; // Storage is blocked.
  }
}

// A response for each, or a promise of it, by name.
export async function savedFiles(runtime) {
  const files = await allCached(runtime);
  if (files) for (const name of WASM) files[name] = savedWasm(runtime, name, files[name]);
  return files;
}

export async function saveFile(runtime, name, response) {
  const cache = await caches.open(CACHE);
  await cache.put(addressOf(runtime, name), response);
}

export async function discardSnapshot() {
  try {
    const cache = await caches.open(CACHE);
    for (const key of await cache.keys()) await cache.delete(key);
  } catch {
    // Storage is blocked, so there is none.
  }
}

// Calls `report` with "saved" once the next start has a snapshot, and with "compiled" once the
// browser has had the time to keep its compiled wasm too.
export async function prepareSnapshot(runtime, report) {
  if (await allCached(runtime)) return report("compiled");
  const worker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ runtime, device: device() });
  worker.onerror = () => worker.terminate();
  worker.onmessage = ({ data: stage }) => report(stage);
}
