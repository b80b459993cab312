// Makes the snapshot off the page's thread, so that play is not held up.
import { downloadInTurn } from "./downloads.js";
import { startWhole } from "./python.js";
import { discardSnapshot, poseAs, saveFile, saveSnapshot } from "./snapshot.js";

addEventListener("message", async ({ data: { runtime, device } }) => {
  poseAs(device);
  try {
    await discardSnapshot();
    const files = downloadInTurn(runtime, runtime.downloads).responses;
    const keep = async ({ name, path }) => saveFile(path, (await files[name]).clone());
    await Promise.all(runtime.downloads.map(keep));
    const pyodide = await startWhole(runtime, files, { _makeSnapshot: true });
    pyodide.runPython("from warm_up import warm_up; warm_up()");
    await saveSnapshot(runtime, pyodide.makeMemorySnapshot());
  } catch (error) {
    console.warn("No snapshot was made, so starts stay slower.", error);
  }
  postMessage("done");
});
