// Python's memory with the app already imported, made on this device so that it costs no download.
// It holds no user data, and the app starts without it, only slower.
const CACHE = `fightcard-snapshot-${new URL("..", import.meta.url)}`;

// Pyodide lays out memory by what the browser supports, so a new browser needs a new snapshot.
const keyOf = ({ version }) =>
  new URL(`../snapshot?${new URLSearchParams({ version, on: navigator.userAgent })}`, import.meta.url);

export async function savedSnapshot(runtime) {
  try {
    return await caches.match(keyOf(runtime), { cacheName: CACHE });
  } catch {
    return undefined; // Storage is blocked.
  }
}

export async function saveSnapshot(runtime, bytes) {
  await discardSnapshot();
  const cache = await caches.open(CACHE);
  await cache.put(keyOf(runtime), new Response(bytes));
}

export async function discardSnapshot() {
  try {
    await caches.delete(CACHE);
  } catch {
    // Storage is blocked, so there is none.
  }
}

// Resolves to whether the next start will have one.
export async function prepareSnapshot(runtime) {
  if (await savedSnapshot(runtime)) return true;
  const worker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.postMessage(runtime);
  await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
  worker.terminate();
  return Boolean(await savedSnapshot(runtime));
}
