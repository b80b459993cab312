// The runtime's large files for the page: as the snapshot worker left them, or else downloaded.
import { runtime } from "../page/config.js";
import { downloadInTurn, responseFor } from "./downloads.js";
import { showProgress } from "../page/notices.js";
import { savedFiles } from "./snapshot.js";

const named = (...names) =>
  [...runtime.downloads, ...runtime.onDemand].filter(({ name }) => names.includes(name));
const fromNetwork = !navigator.serviceWorker?.controller;
const awaited = runtime.downloads.filter(({ name }) => name !== "features");
const total = awaited.reduce((sum, { bytes }) => sum + bytes, 0);
let arrived = 0;

function countProgress(name, received) {
  if (!fromNetwork || !awaited.some((file) => file.name === name)) return;
  showProgress((arrived += received) / total);
}

function replyFor({ name, path }, worker) {
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", () => reject(new Error("Could not start the downloads")));
    worker.addEventListener("message", ({ data }) => {
      if (data.name !== name) return;
      if (data.received) countProgress(name, data.received);
      if (data.buffer) resolve(responseFor(path, data.buffer));
      if (data.error) reject(new Error(data.error));
    });
  });
}

// The page's thread is too busy to decompress these. They are asked for once `turn` resolves.
function downloadInWorker(files, turn = Promise.resolve()) {
  const worker = new Worker(new URL("download-worker.js", import.meta.url), { type: "module" });
  turn.then(() => worker.postMessage({ runtime, files }));
  const replies = files.map((file) => [file.name, replyFor(file, worker)]);
  Promise.allSettled(replies.map(([, reply]) => reply)).then(() => worker.terminate());
  return Object.fromEntries(replies);
}

function downloadAll() {
  const first = named("stdlib", "interpreter");
  const { responses, lineFree } = downloadInTurn(runtime, first, countProgress);
  const rest = awaited.filter((file) => !first.includes(file));
  return { ...responses, ...downloadInWorker(rest, lineFree) };
}

export const downloadOne = (name) => downloadInWorker(named(name))[name];

// Each file's response, or a promise of it, by the file's name.
export async function runtimeFiles() {
  return (!fromNetwork && (await savedFiles(runtime))) || downloadAll();
}
