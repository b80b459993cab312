// Fetches the large files, counting their bytes into the progress bar.
export const runtime = JSON.parse(document.getElementById("runtime").textContent);

const fromNetwork = !navigator.serviceWorker?.controller;
let received = 0;

async function count(stream) {
  const reader = stream.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    received += chunk.value.length;
    const bar = document.getElementById("shell-progress");
    const stage = document.getElementById("shell-stage");
    const text = received < runtime.bytes ? "Downloading, just this once…" : "Starting…";
    bar.value = received / runtime.bytes;
    if (stage.textContent !== text) stage.textContent = text;
  }
}

export async function download(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error(`Could not download ${url.pathname.split("/").at(-1)}`);
  // Whoever reads the response itself reports a broken download.
  if (fromNetwork) count(response.clone().body).catch(() => {});
  return response;
}
