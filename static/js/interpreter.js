// PyScript's `interpreter`. The boot script calls it first, so that Python starts while PyScript
// is still loading.
import { download, runtime } from "./downloads.js";
import { startPython } from "./python.js";
import { savedSnapshot } from "./snapshot.js";

const SET_UP = `
import random, sys
random.seed()  # Or every start from one snapshot would draw the same numbers.
sys.path[:] = filter(None, sys.path)  # PyScript writes its sources to "". Our bytecode is quicker.
`;
let started;

export function loadPyodide() {
  return (started ??= start());
}

async function start() {
  const snapshot = await savedSnapshot(runtime);
  const pyodide = await startPython(runtime, download, { _loadSnapshot: snapshot?.arrayBuffer() });
  pyodide.runPython(SET_UP);
  return pyodide;
}
