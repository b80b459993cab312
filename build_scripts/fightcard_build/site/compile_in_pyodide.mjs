// Answers each line of standard input with compile_in_pyodide.py.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [pyodideFolder, snapshotStem] = process.argv.slice(2);
// Pyodide lays out memory by what the engine supports, so no other Node can load this one's.
const snapshotPath = `${snapshotStem}-${process.version}`;
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// Column numbers serve only tracebacks that have the source, and weigh on the download.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };

// Starting from a snapshot saves most of a small rebuild's time.
if (!existsSync(snapshotPath)) {
  const fresh = await loadPyodide({ env, _makeSnapshot: true });
  fresh.runPython("import sys; at_start = list(sys.modules)");
  fresh.runPython(readFileSync(new URL("compile_in_pyodide.py", import.meta.url), "utf8"));
  const draft = `${snapshotPath}.${process.pid}`;
  writeFileSync(draft, fresh.makeMemorySnapshot());
  renameSync(draft, snapshotPath);
}
const pyodide = await loadPyodide({ env, _loadSnapshot: readFileSync(snapshotPath) });
const answer = pyodide.globals.get("answer");
for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${answer(line)}\n`);
}
