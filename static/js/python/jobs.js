// The page's line to a second Python, which starts on demand and is released when idle.
import { runtime } from "../page/config.js";
import { device } from "./snapshot.js";

const IDLE_MS = 60_000;
// A worker that is silent for this long has hung, or the browser has killed it without a word.
const SILENCE_MS = 60_000;
// The worker answers in the order that it was asked.
const waiting = [];
let worker;
let timer;

// With few cores a busy worker slows a tap, so it is told to stop, and then rests. A finger lands a
// moment before its tap counts. A key gives no warning, but seldom comes alone.
const GIVE_WAY_MS = { pointerdown: 200, keydown: 600 };
let givingWay;
for (const [type, milliseconds] of Object.entries(GIVE_WAY_MS)) {
  const giveWay = () => {
    if (waiting.length) worker.postMessage("give way");
    givingWay = new Promise((over) => setTimeout(over, milliseconds));
  };
  addEventListener(type, giveWay, { capture: true });
}

function release() {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of waiting.splice(0)) reject(new Error("The worker stopped"));
}

function releaseAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(release, milliseconds);
}

function hear({ data: reply }) {
  if (!reply) return release();
  waiting.shift().resolve(reply);
  releaseAfter(waiting.length ? SILENCE_MS : IDLE_MS);
}

export async function askWorker(request) {
  for (let awaited; awaited !== givingWay; ) await (awaited = givingWay);
  releaseAfter(SILENCE_MS);
  if (!worker) {
    worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
    Object.assign(worker, { onmessage: hear, onerror: release });
  }
  worker.postMessage({ runtime, device: device(), request });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
