// Makes the snapshot off the page's thread, so that play is not held up.
import { download } from "./downloads.js";
import { startPython } from "./python.js";
import { discardSnapshot, saveFile, saveSnapshot } from "./snapshot.js";

addEventListener("message", async ({ data: { runtime, device } }) => {
  // A worker has no `maxTouchPoints`, by which alone Pyodide tells an iPad from a Mac.
  for (const [name, value] of Object.entries(device)) {
    Object.defineProperty(navigator, name, { value });
  }

  async function get(path) {
    const response = await download(runtime, path);
    if (path.endsWith(".xz")) await saveFile(path, response.clone());
    return response;
  }

  try {
    await discardSnapshot();
    const pyodide = await startPython(runtime, get, { _makeSnapshot: true });
    pyodide.runPython("from warm_up import warm_up; warm_up()");
    await saveSnapshot(runtime, pyodide.makeMemorySnapshot());
  } catch (error) {
    console.warn("No snapshot was made, so starts stay slower.", error);
  }
  postMessage("done");
});
