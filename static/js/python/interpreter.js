// The page's Python. It starts as this is imported, while PyScript is still loading.
import { runtime } from "../page/config.js";
import { downloadOne, runtimeFiles } from "./files.js";
import { recovered } from "../page/mirror.js";
import { showNotice } from "../page/notices.js";
import { startPython, startWhole } from "./python.js";

const SET_UP = `
import gc, random, sys
gc.disable()  # Starting makes many objects and little garbage.
random.seed()  # Or every start from one snapshot would draw the same numbers.
sys.path[:] = filter(None, sys.path)  # PyScript writes its sources to "". Our bytecode is quicker.
`;
const PRACTICE = `
import dataclasses
for _ in range(8): dataclasses.make_dataclass("Practice", "abc", frozen=True, slots=True)
`;
const MOST_PRACTICES = 16;
const RETRY_MS = 5000;

// By name, a promise that a late bundle is in Python's file system.
const bundles = {};
let install;

async function unpackBundle(name) {
  const pyodide = await python;
  if (name !== "features") await loadBundle("features"); // It may need their modules.
  for (let notice; ; ) {
    try {
      await install(name, downloadOne(name));
      notice?.remove();
      return pyodide.pyimport("importlib").invalidate_caches();
    } catch {
      // It may never come: another tab may have updated, and the host dropped this version.
      notice ??= showNotice("shell-no-bundle", { later: () => notice.remove() });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// Keeps trying until it is there.
export const loadBundle = (name) => (bundles[name] ??= unpackBundle(name));

// A browser optimises only the wasm that has run. Making classes is much of importing the app, so
// Python practises it for as long as it would otherwise wait for this file.
async function practiseUntil(file, pyodide) {
  let isWaiting = true;
  const stop = () => (isWaiting = false);
  Promise.resolve(file).then(stop, stop);
  for (let round = 0; round < MOST_PRACTICES; round++) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWaiting) return;
    pyodide.runPython(PRACTICE);
  }
}

async function startAsFilesArrive(files) {
  let pyodide;
  ({ pyodide, install } = await startPython(runtime, files, ["stdlib"]));
  pyodide.runPython(SET_UP);
  const importlib = pyodide.pyimport("importlib");
  for (const name of ["libraries", "extension", "base", "app"]) {
    if (name === "extension") await practiseUntil(files[name], pyodide);
    await install(name, files[name]);
    importlib.invalidate_caches();
    for (const module of runtime.importedAhead[name] ?? []) importlib.import_module(module);
  }
  return pyodide;
}

async function start() {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is not available");
  const files = await runtimeFiles();
  if (!files.snapshot) return startAsFilesArrive(files);
  let pyodide;
  ({ pyodide, install } = await startWhole(runtime, files));
  bundles.features = Promise.resolve();
  pyodide.runPython(SET_UP);
  return pyodide;
}

// The app must not read storage before it has what a killed browser lost.
export const python = start().then((pyodide) => recovered().then(() => pyodide));

export const finishStarting = (pyodide) => pyodide.runPython("import gc; gc.freeze(); gc.enable()");

// PyScript has no handler for a failure here. The boot script reports it.
export const loadPyodide = () => new Promise((resolve) => python.then(resolve, () => {}));
