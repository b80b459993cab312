// Runs fightcard_web/shell/worker.py. An empty reply tells the page to do the work itself.
import { downloadInTurn } from "./python/downloads.js";
import { startWhole } from "./python/python.js";
import { poseAs, savedFiles } from "./python/snapshot.js";

const SET_UP = `
import random
from pyodide.ffi import to_js
from fightcard_web.shell.worker import answer
random.seed()
lambda request, may_go_on: to_js(answer(request.to_bytes(), may_go_on))
`;
const WORK_MS = 50;
let answering;
let turn = Promise.resolve();
let replyBy = 0;

// Lets the page's messages in. A timer would idle for 4 ms.
const { port1, port2 } = new MessageChannel();
const listen = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));

async function start(runtime, device) {
  poseAs(device);
  const files = (await savedFiles(runtime)) ?? downloadInTurn(runtime, runtime.downloads).responses;
  const { pyodide } = await startWhole(runtime, files);
  return pyodide.runPython(SET_UP);
}

async function work({ runtime, device, request }) {
  try {
    const answer = await (answering ??= start(runtime, device));
    for (replyBy = performance.now() + WORK_MS; ; await listen()) {
      const reply = answer(request, performance.now() < replyBy);
      if (reply.length) return postMessage(reply);
    }
  } catch (error) {
    console.warn("Long work stays on the page's thread.", error);
    postMessage(null);
  }
}

addEventListener("message", ({ data }) => {
  if (data === "give way") replyBy = 0;
  else turn = turn.then(() => work(data));
});
