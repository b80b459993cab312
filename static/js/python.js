// Starts Pyodide with our bytecode in its file system. The page and the snapshot worker share it.
import { unpack } from "./tar.js";

async function compile(response) {
  // Compiling while downloading needs the right type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

function inflate({ body }) {
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// Pyodide has no option to take a compiled module. Left to fetch its own, it shows no progress
// and waits for ever if that fails, so its two calls are answered here while it loads.
async function withWasm(compiling, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = (url, options) =>
        String(url).endsWith("/pyodide.asm.wasm") ? Promise.resolve() : fetch(url, options);
      WebAssembly.instantiateStreaming = (_, imports) =>
        compiling
          .then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }))
          .catch(reject);
      load(reject).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

export async function startPython(runtime, download, options) {
  const indexURL = new URL(`../${runtime.pyodide}/`, import.meta.url).href;
  const get = (path) => download(new URL(`../${path}`, import.meta.url));
  const interpreter = get(runtime.wasm).then(compile);
  const extension = get(runtime.extension.url).then(compile);
  const archives = Promise.all(runtime.archives.map((path) => get(path).then(inflate)));
  let emscripten;

  async function fillFileSystem(fs) {
    for (const archive of await archives) unpack(archive, fs);
    // Linked before Python starts, pydantic-core has the same address on every start, as a
    // snapshot needs. Python only checks that the file exists.
    const { path } = runtime.extension;
    fs.writeFile(path, "");
    const link = emscripten.loadWebAssemblyModule(await extension, { loadAsync: true }, path, {});
    emscripten.preloadedWasm[path] = await link;
  }

  const started = withWasm(interpreter, async (fail) => {
    const [{ loadPyodide }, { default: createModule }] = await Promise.all([
      import(`${indexURL}pyodide.mjs`),
      import(`${indexURL}pyodide.asm.mjs`),
    ]);
    return loadPyodide({
      ...options,
      indexURL,
      env: { PYTHONPATH: runtime.stdlib },
      lockFileContents: { info: runtime.platform, packages: {} },
      createPyodideModule: (settings) => createModule((emscripten = settings)),
      // Never settles after a failure, or Pyodide would start on half a file system.
      fsInit: (fs) => new Promise((resolve) => fillFileSystem(fs).then(resolve, fail)),
    });
  });
  const [pyodide] = await Promise.all([started, interpreter, extension, archives]);
  return pyodide;
}
