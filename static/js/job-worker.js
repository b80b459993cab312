// Runs fightcard_web/shell/worker.py. An empty reply tells the page to do the work itself.
import { downloadInTurn } from "./python/downloads.js";
import { startWhole } from "./python/python.js";
import { poseAs, savedFiles } from "./python/snapshot.js";

const SET_UP = `
import random
from pyodide.ffi import to_js
from fightcard_web.shell.worker import answer
random.seed()
lambda request: to_js(answer(request.to_bytes()))
`;
let answering;

async function start(runtime, device) {
  poseAs(device);
  const files = (await savedFiles(runtime)) ?? downloadInTurn(runtime, runtime.downloads).responses;
  const { pyodide } = await startWhole(runtime, files);
  return pyodide.runPython(SET_UP);
}

addEventListener("message", async ({ data: { runtime, device, request } }) => {
  try {
    const answer = await (answering ??= start(runtime, device));
    postMessage(answer(request));
  } catch (error) {
    console.warn("Long work stays on the page's thread.", error);
    postMessage(null);
  }
});
