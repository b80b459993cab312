// Starts Pyodide with our bytecode in its file system. The page and the snapshot worker share it.
import { siteURL } from "./downloads.js";
import { withoutZeros, withZeros } from "./sparse.js";
import { unpack } from "./tar.js";

async function instantiate(compiling, imports) {
  const module = await compiling;
  // Python draws no WebGL. Left unset, each of these would be compiled into a module of its own.
  for (const { module: kind, name } of WebAssembly.Module.imports(module)) {
    if (kind === "GOT.func" && /^(emscripten_)?gl[A-Z]/.test(name)) imports[kind][name].value = 0;
  }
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

// A page must run it as a classic script to have it from the browser's store of compiled code.
function runScript(src) {
  if (!globalThis.document) return import(src);
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`Could not download ${src}`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

// `files` has each file's response, or a promise of it, by name. Those in `first` are in place
// when Python starts, and `install` adds another.
export async function startPython(runtime, files, first, options) {
  const indexURL = siteURL(`${runtime.pyodide}/`);
  const read = async (name, file) =>
    name === "extension" ? WebAssembly.compileStreaming(file) : (await file).arrayBuffer();
  const contents = Promise.all(first.map((name) => read(name, files[name])));
  const interpreter = WebAssembly.compileStreaming(files.interpreter);
  const memory = files.memory && withZeros(files.memory);
  let emscripten;

  async function put(name, content) {
    if (name !== "extension") return unpack(content, emscripten.FS);
    // Python only checks that the file exists.
    const path = runtime.extensionPath;
    emscripten.FS.writeFile(path, "");
    const link = emscripten.loadWebAssemblyModule(content, { loadAsync: true }, path, {});
    emscripten.preloadedWasm[path] = await link;
  }

  async function prepare() {
    for (const [n, content] of (await contents).entries()) await put(first[n], content);
  }

  // Pyodide is given only a snapshot's header. With the memory too, it would be copied once more.
  async function restore(module) {
    const { length, writeTo } = await memory;
    module.growMemory(length);
    writeTo(module.HEAPU8);
    return module;
  }

  const started = withWasm(interpreter, async (fail) => {
    const [{ loadPyodide }] = await Promise.all([
      import(`${indexURL}pyodide.mjs`),
      runScript(`${indexURL}pyodide.asm.js`),
    ]);
    return loadPyodide({
      ...options,
      indexURL,
      env: { PYTHONPATH: runtime.stdlib, PYDANTIC_DISABLE_PLUGINS: "__all__" },
      lockFileContents: { info: runtime.platform, packages: {} },
      _loadSnapshot: files.snapshot?.arrayBuffer(),
      createPyodideModule: (settings) =>
        globalThis.createPyodideModule((emscripten = settings)).then(memory && restore),
      // Never settles after a failure, or Pyodide would start on half a file system.
      fsInit: () => new Promise((resolve) => prepare().then(resolve, fail)),
    });
  });
  const [pyodide] = await Promise.all([started, interpreter, contents, memory]);
  return { pyodide, install: async (name, file) => put(name, await read(name, file)) };
}

// Linked before Python starts, pydantic-core has the same address every time, as a snapshot needs.
export function startWhole(runtime, files, options) {
  const all = runtime.downloads.map(({ name }) => name).filter((name) => name !== "interpreter");
  return startPython(runtime, files, all, options);
}

// Pyodide's snapshot, in the two files that `startPython` resumes from.
export function snapshotOf(pyodide) {
  const whole = pyodide.makeMemorySnapshot();
  const memoryAt = whole.length - pyodide._module.HEAPU8.length;
  const snapshot = new Response(whole.slice(0, memoryAt));
  return { memory: withoutZeros(whole.subarray(memoryAt)), snapshot };
}
