// Starts Python through PyScript, then prepares for the next visit.
import { runtime } from "./page/config.js";
import { read, writeLong } from "./page/long-text.js";
import { forgetOldDeletions, write } from "./page/mirror.js";
import { morph } from "./page/morph.js";
import { keepOffline } from "./page/offline.js";
import { codesIn, detector } from "./page/scanner.js";
import { takeShared } from "./page/shared.js";
import { finishStarting, loadBundle, python } from "./python/interpreter.js";
import { askWorker } from "./python/jobs.js";
import { runPyScript } from "./python/pyscript.js";
import { discardSnapshot, prepareSnapshot } from "./python/snapshot.js";

// PyScript's `interpreter` option names this script. So nothing at its top level may await PyScript.
export { loadPyodide } from "./python/interpreter.js";

// What fightcard_web/browser needs and Python cannot do for itself.
globalThis.fightcard = {
  askWorker,
  codesIn,
  detector,
  loadBundle,
  morph,
  read,
  takeShared,
  write,
  writeLong,
};

const markSnapshot = (stage) => (document.documentElement.dataset.snapshot = stage);

async function start() {
  try {
    const [pyodide] = await Promise.all([python, runPyScript()]);
    finishStarting(pyodide);
    loadBundle("features");
    return true;
  } catch (error) {
    console.error(error);
    await discardSnapshot();
    dispatchEvent(new CustomEvent("fightcard:failed", { detail: String(error?.message ?? error) }));
    return false;
  }
}

start().then((running) => {
  // After a failure too, since an update may be the cure.
  keepOffline(() => running && prepareSnapshot(runtime, markSnapshot));
  forgetOldDeletions();
});
