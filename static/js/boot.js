// Starts Python through PyScript, then prepares for the next visit.
import { runtime } from "./config.js";
import { siteURL } from "./downloads.js";
import { python } from "./interpreter.js";
import { keepOffline } from "./offline.js";
import { discardSnapshot, prepareSnapshot } from "./snapshot.js";

async function runPyScript() {
  if (!globalThis.Idiomorph) throw new Error("Could not download idiomorph");
  const { hooks } = await import(siteURL(runtime.pyscript));
  // Preparing this hook for workers, which the app has none of, would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  return new Promise((resolve, reject) => {
    hooks.main.onReady.add(({ io }) => (io.stderr = reject));
    addEventListener("py:done", resolve);
    // PyScript would wait for ever for a plugin that fails to load.
    import(siteURL(runtime.pyscriptPlugin)).catch(reject);
  });
}

let running = false;
try {
  await Promise.all([python, runPyScript()]);
  running = true;
} catch (error) {
  console.error(error);
  await discardSnapshot();
  dispatchEvent(new CustomEvent("fightcard:failed", { detail: String(error?.message ?? error) }));
}
// After a failure too, since an update may be the cure.
const offline = await keepOffline();
if (running && offline && (await prepareSnapshot(runtime))) {
  document.documentElement.dataset.snapshot = "";
}
