// Makes the snapshot off the page's thread, so that play is not held up.
import { startPython } from "./python.js";
import { saveSnapshot } from "./snapshot.js";

addEventListener("message", async ({ data: runtime }) => {
  try {
    const pyodide = await startPython(runtime, fetch.bind(self), { _makeSnapshot: true });
    pyodide.runPython("from warm_up import warm_up; warm_up()");
    await saveSnapshot(runtime, pyodide.makeMemorySnapshot());
  } catch (error) {
    console.warn("No snapshot was made, so starts stay slower.", error);
  }
  postMessage("done");
});
