// Runs the page's Python script through PyScript.
import { runtime } from "../page/config.js";
import { siteURL } from "./downloads.js";

function succeeding(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

async function withGlobal(name, value, run) {
  const real = Object.getOwnPropertyDescriptor(globalThis, name) ?? { value: undefined };
  Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    await run();
  } finally {
    Object.defineProperty(globalThis, name, real);
  }
}

// PyScript waits for IndexedDB, even with `packages_cache: "never"`, and so never starts where storage
// is blocked or hangs. The app keeps nothing there for it, so it is shown an empty database.
function withEmptyDatabase(run) {
  const store = { getAllKeys: () => succeeding([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  return withGlobal("indexedDB", { open: () => succeeding(database) }, run);
}

// PyScript would search every element that a tap adds, for scripts and `py-` attributes. None has any.
function withoutWatching(run) {
  return withGlobal("MutationObserver", class { observe() {} }, run);
}

async function run() {
  const { hooks } = await import(siteURL(runtime.pyscript));
  // Preparing this hook for workers, which the app has none of, would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  await new Promise((resolve, reject) => {
    hooks.main.onReady.add(({ io }) => (io.stderr = reject));
    addEventListener("py:done", resolve);
    // PyScript would wait for ever for a plugin that fails to load.
    import(siteURL(runtime.pyscriptPlugin)).catch(reject);
  });
}

export const runPyScript = () => withEmptyDatabase(() => withoutWatching(run));
