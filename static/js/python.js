// Starts Pyodide with our bytecode in its file system. The page and the snapshot worker share it.
import { siteURL } from "./downloads.js";
import { unpack } from "./tar.js";

const bytesOf = (response) => response.arrayBuffer();

async function compile(response) {
  // Compiling while downloading needs the right type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await bytesOf(response));
}

async function instantiate(compiling, imports) {
  const module = await compiling;
  return { module, instance: await WebAssembly.instantiate(module, imports) };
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
        new Promise((done) => instantiate(compiling, imports).then(done, reject));
      load(reject).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// `get` gives the response for one of the site's paths, already decompressed.
export async function startPython(runtime, get, options) {
  const indexURL = siteURL(`${runtime.pyodide}/`);
  const interpreter = get(runtime.wasm).then(compile);
  const extension = get(runtime.extension.url).then(compile);
  const archives = Promise.all(runtime.archives.map((path) => get(path).then(bytesOf)));
  let emscripten;

  async function prepare(fs) {
    // Pyodide asks for a snapshot's room this way, but its wasm makes its own, smaller memory.
    if (emscripten.INITIAL_MEMORY > emscripten.HEAP8.length) {
      emscripten.growMemory(emscripten.INITIAL_MEMORY);
    }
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
      env: { PYTHONPATH: runtime.stdlib, PYDANTIC_DISABLE_PLUGINS: "__all__" },
      lockFileContents: { info: runtime.platform, packages: {} },
      createPyodideModule: (settings) => createModule((emscripten = settings)),
      // Never settles after a failure, or Pyodide would start on half a file system.
      fsInit: (fs) => new Promise((resolve) => prepare(fs).then(resolve, fail)),
    });
  });
  const [pyodide] = await Promise.all([started, interpreter, extension, archives]);
  return pyodide;
}
