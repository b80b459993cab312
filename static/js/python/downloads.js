// Fetches the runtime's large files, which are all xz.

// Kept aside, because the global one is stood in for while Pyodide loads.
const { fetch } = globalThis;
// The next file is asked for this far from the end of the last, to hide the host's delay.
const OVERLAP_BYTES = 150_000;

export const siteURL = (path) => new URL(`../${path}`, import.meta.url).href;

export function responseFor(path, body) {
  // Compiling a stream needs the right type.
  const headers = path.endsWith(".wasm.xz") ? { "Content-Type": "application/wasm" } : {};
  return new Response(body, { headers });
}

async function count(stream, onBytes) {
  const reader = stream.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onBytes(chunk.value.length);
  }
}

async function download(runtime, { path, bytes }, onBytes, next) {
  const fetching = fetch(siteURL(path)).catch(() => null);
  const { XzReadableStream } = await import(siteURL(runtime.xz));
  const response = await fetching;
  if (!response?.ok) throw new Error(`Could not download ${path}`);
  let left = bytes;
  // Whoever reads the response itself reports a broken download.
  count(response.clone().body, (received) => {
    onBytes(received);
    if ((left -= received) < OVERLAP_BYTES) next();
  }).then(next, next);
  return responseFor(path, new XzReadableStream(response.body));
}

// One after another, so that each has the whole line. `responses` has a promise for each by name,
// of a response that is decompressed as it is read. `lineFree` says when to ask for more.
export function downloadInTurn(runtime, files, onBytes = () => {}) {
  const responses = {};
  let lineFree = Promise.resolve();
  for (const file of files) {
    const turn = lineFree;
    lineFree = new Promise((next) => {
      const report = (received) => onBytes(file.name, received);
      responses[file.name] = turn.then(() => download(runtime, file, report, next));
      responses[file.name].catch(next);
    });
  }
  return { responses, lineFree };
}
