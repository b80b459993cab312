// Starts Python through PyScript, then prepares for the next visit.
import { runtime } from "./config.js";
import { siteURL } from "./downloads.js";
import { showFailure } from "./failure.js";
import { loadPyodide } from "./interpreter.js";
import { keepOffline } from "./offline.js";
import { discardSnapshot, prepareSnapshot } from "./snapshot.js";

async function runPyScript() {
  const { hooks } = await import(siteURL(`${runtime.pyscript}/core.js`));
  // Preparing this hook for workers, which the app has none of, would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  return new Promise((resolve, reject) => {
    hooks.main.onReady.add(({ io }) => (io.stderr = reject));
    addEventListener("py:done", resolve);
  });
}

let running = false;
try {
  await Promise.all([loadPyodide(), runPyScript()]);
  running = true;
} catch (error) {
  console.error(error);
  await discardSnapshot();
  showFailure(error);
}
// After a failure too, since an update may be the cure.
const offline = await keepOffline();
if (running && offline && (await prepareSnapshot(runtime))) {
  document.documentElement.dataset.snapshot = "";
}
