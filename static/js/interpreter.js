// PyScript's `interpreter`: Pyodide with our bytecode in its file system. The boot script calls
// it first, so that Python starts while PyScript is still loading.
import { download, downloadArchive, downloadWasm, runtime } from "./downloads.js";
import { unpack } from "./tar.js";

const indexURL = new URL(`${runtime.pyodide}/`, document.baseURI).href;
let started;

export function loadPyodide() {
  return (started ??= start());
}

async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, extension, ...archives] =
    await Promise.all([
      import(`${indexURL}pyodide.mjs`),
      import(`${indexURL}pyodide.asm.mjs`),
      downloadWasm(runtime.wasm),
      download(runtime.extension.url).then((response) => response.arrayBuffer()),
      ...runtime.archives.map(downloadArchive),
    ]);
  const pyodide = await withWasm(wasm, () =>
    loadPyodide({
      indexURL,
      createPyodideModule,
      env: { PYTHONPATH: runtime.stdlib },
      lockFileContents: { info: runtime.platform, packages: {} },
      fsInit(fs) {
        for (const archive of archives) unpack(archive, fs);
        fs.writeFile(runtime.extension.path, new Uint8Array(extension), { canOwn: true });
      },
    }),
  );
  // PyScript writes its Python sources to the working folder. Our bytecode of them is quicker.
  pyodide.runPython("import sys; sys.path.remove('')");
  return pyodide;
}

// Pyodide has no option to take a compiled module. Left to fetch its own, it shows no progress
// and waits for ever if that fails, so its two calls are answered here while it loads.
async function withWasm(module, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = (url, options) =>
        String(url).endsWith(runtime.wasm) ? Promise.resolve() : fetch(url, options);
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), reject);
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
