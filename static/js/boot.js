// Starts Python through PyScript, and the service worker once the app is up.
import { runtime } from "./downloads.js";
import { showFailure } from "./failure.js";
import { loadPyodide } from "./interpreter.js";
import { keepOffline } from "./offline.js";

async function runPyScript() {
  const { hooks } = await import(new URL(`${runtime.pyscript}/core.js`, document.baseURI));
  // Preparing this hook for workers, which the app has none of, would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  return new Promise((resolve, reject) => {
    hooks.main.onReady.add(({ io }) => (io.stderr = reject));
    addEventListener("py:done", resolve);
  });
}

try {
  await Promise.all([loadPyodide(), runPyScript()]);
} catch (error) {
  console.error(error);
  showFailure(error);
}
// After a failure too, since an update may be the cure.
keepOffline();
