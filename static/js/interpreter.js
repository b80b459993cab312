// PyScript's `interpreter`. The boot script imports it first, so that Python starts while PyScript
// is still loading.
import { runtime } from "./config.js";
import { downloadAgain, runtimeFiles } from "./files.js";
import { startPython, startWhole } from "./python.js";

const SET_UP = `
import gc, random, sys
gc.disable()  # Starting makes many objects and little garbage.
random.seed()  # Or every start from one snapshot would draw the same numbers.
sys.path[:] = filter(None, sys.path)  # PyScript writes its sources to "". Our bytecode is quicker.
`;
// What every screen needs, and can be imported once each file is in, while the next arrives.
const AHEAD = {
  libraries: "jinja2, annotated_types, decimal, fractions, typing_extensions, uuid, zoneinfo",
  extension: "pydantic.fields, pydantic.main, pydantic.type_adapter, pydantic.plugin._loader",
};
const WRITES_A_SOURCE = /^_path\.write_text\(.*$/gm;
const RETRY_MS = 5000;

// The app runs without the extras, and tells whoever opens one too early.
async function addExtras(install, file) {
  for (;;) {
    try {
      await install("extras", file);
      return dispatchEvent(new Event("fightcard:arrived"));
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      file = downloadAgain("extras");
    }
  }
}

async function startAsFilesArrive(files) {
  const { pyodide, install } = await startPython(runtime, files, ["stdlib"]);
  pyodide.runPython(SET_UP);
  for (const name of ["libraries", "extension", "app"]) {
    await install(name, files[name]);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    if (AHEAD[name]) pyodide.runPython(`import ${AHEAD[name]}`);
  }
  addExtras(install, files.extras);
  return pyodide;
}

async function start() {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is not available");
  const files = await runtimeFiles();
  if (!files.snapshot) return startAsFilesArrive(files);
  const pyodide = await startWhole(runtime, files);
  pyodide.runPython(SET_UP);
  return pyodide;
}

export const python = start();

export const finishStarting = (pyodide) => pyodide.runPython("import gc; gc.freeze(); gc.enable()");

// PyScript's first code writes out its own sources, and it has no option not to. They are here
// already, as bytecode.
function sparingTheSources(pyodide) {
  const runPython = (code, options) => pyodide.runPython(code.replace(WRITES_A_SOURCE, ""), options);
  return Object.create(pyodide, { runPython: { value: runPython } });
}

// PyScript has no handler for a failure here. The boot script reports it.
export const loadPyodide = () =>
  new Promise((resolve) => python.then(sparingTheSources).then(resolve, () => {}));
