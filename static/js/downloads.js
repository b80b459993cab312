// Fetches the runtime's large files.

// Kept aside, because the global one is stood in for while Pyodide loads.
const { fetch } = globalThis;

export const siteURL = (path) => new URL(`../${path}`, import.meta.url).href;

async function count(stream, onBytes) {
  const reader = stream.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onBytes(chunk.value.length);
  }
}

// The response for one of the site's paths, decompressed.
export async function download(runtime, path, onBytes) {
  const fetching = fetch(siteURL(path)).catch(() => null);
  const xz = path.endsWith(".xz") && (await import(siteURL(runtime.xz)));
  const response = await fetching;
  if (!response?.ok) throw new Error(`Could not download ${path}`);
  // Whoever reads the response itself reports a broken download.
  if (onBytes) count(response.clone().body, onBytes).catch(() => {});
  if (!xz) return response;
  const headers = path.endsWith(".wasm.xz") ? { "Content-Type": "application/wasm" } : {};
  return new Response(new xz.XzReadableStream(response.body), { headers });
}
