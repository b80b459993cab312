// PyScript's `interpreter`. The boot script imports it first, so that Python starts while PyScript
// is still loading.
import { runtime } from "./config.js";
import { download } from "./downloads.js";
import { showProgress } from "./notices.js";
import { startPython } from "./python.js";
import { savedFile, savedSnapshot } from "./snapshot.js";

const SET_UP = `
import random, sys
random.seed()  # Or every start from one snapshot would draw the same numbers.
sys.path[:] = filter(None, sys.path)  # PyScript writes its sources to "". Our bytecode is quicker.
`;
const fromNetwork = !navigator.serviceWorker?.controller;
let received = 0;

async function get(path) {
  if (fromNetwork) {
    return download(runtime, path, (bytes) => showProgress((received += bytes) / runtime.bytes));
  }
  return (await savedFile(path)) ?? download(runtime, path);
}

async function start() {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is not available");
  const snapshot = await savedSnapshot(runtime);
  const pyodide = await startPython(runtime, get, { _loadSnapshot: snapshot?.arrayBuffer() });
  pyodide.runPython(SET_UP);
  return pyodide;
}

export const python = start();

// PyScript has no handler for a failure here. The boot script reports it.
export const loadPyodide = () => new Promise((resolve) => python.then(resolve, () => {}));
