// Python's memory with the app already imported, made on this device so that it costs no download,
// and beside it the runtime's files, decompressed. It holds no user data, and the app starts
// without it, only slower.
import { siteURL } from "./downloads.js";

const CACHE = `fightcard-snapshot-${siteURL("")}`;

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

const snapshotPath = ({ version }) => `snapshot?${new URLSearchParams({ version, ...device() })}`;

export const savedSnapshot = (runtime) => savedFile(snapshotPath(runtime));
export const saveSnapshot = (runtime, bytes) => saveFile(snapshotPath(runtime), new Response(bytes));

async function savedFile(path) {
  try {
    return await caches.match(siteURL(path), { cacheName: CACHE });
  } catch {
    return undefined; // Storage is blocked.
  }
}

// The response for each of the runtime's files by name, if all are here.
export async function savedFiles({ downloads }) {
  const saved = await Promise.all(downloads.map(async (it) => [it.name, await savedFile(it.path)]));
  return saved.every(([, response]) => response) ? Object.fromEntries(saved) : undefined;
}

export async function saveFile(path, response) {
  const cache = await caches.open(CACHE);
  await cache.put(siteURL(path), response);
}

export async function discardSnapshot() {
  try {
    const cache = await caches.open(CACHE);
    for (const key of await cache.keys()) await cache.delete(key);
  } catch {
    // Storage is blocked, so there is none.
  }
}

// Resolves to whether the next start will have one.
export async function prepareSnapshot(runtime) {
  if (await savedSnapshot(runtime)) return true;
  const worker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ runtime, device: device() });
  await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
  worker.terminate();
  return Boolean(await savedSnapshot(runtime));
}
