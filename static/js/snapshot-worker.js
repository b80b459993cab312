// Makes the snapshot off the page's thread, so that play is not held up.
import { downloadInTurn, responseFor } from "./python/downloads.js";
import { snapshotOf, startWhole } from "./python/python.js";
import { discardSnapshot, poseAs, savedWasm, saveFile, WASM } from "./python/snapshot.js";
import { archiveWithout } from "./python/tar.js";

const WARM_UP = "import warm_up; warm_up.warm_up(); warm_up.files_in_memory()";
// Chromium stores the wasm that it has compiled two seconds after it has stopped compiling, if
// whoever asked for it is still there. Nothing says when.
const COMPILING_MS = 10_000;

async function makeSnapshot(runtime) {
  await discardSnapshot();
  const files = downloadInTurn(runtime, runtime.downloads).responses;
  const archives = {};
  for (const { name, path } of runtime.downloads) {
    const content = await (await files[name]).arrayBuffer();
    files[name] = responseFor(path, content);
    if (WASM.includes(name)) {
      await saveFile(runtime, name, responseFor(path, content));
      files[name] = savedWasm(runtime, name, files[name]);
    } else archives[name] = content;
  }
  const { pyodide } = await startWhole(runtime, files, { _makeSnapshot: true });
  const inMemory = new Set(pyodide.runPython(WARM_UP).split("\n"));
  for (const [name, content] of Object.entries(archives)) {
    await saveFile(runtime, name, new Response(archiveWithout(content, inMemory)));
  }
  for (const [name, file] of Object.entries(snapshotOf(pyodide))) await saveFile(runtime, name, file);
  return pyodide;
}

addEventListener("message", async ({ data: { runtime, device } }) => {
  poseAs(device);
  try {
    const pyodide = await makeSnapshot(runtime);
    postMessage("saved");
    pyodide.runPython("warm_up.exercise()");
    await new Promise((resolve) => setTimeout(resolve, COMPILING_MS));
    postMessage("compiled");
  } catch (error) {
    console.warn("The next start is not wholly prepared, so it will be slower.", error);
  }
  close();
});
