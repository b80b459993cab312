// Unpacks the build's archives (ustar, plain files only) into Pyodide's file system.
const BLOCK = 512;
const decoder = new TextDecoder();

export function unpack(buffer, fs) {
  const bytes = new Uint8Array(buffer);
  const field = (start, length) =>
    decoder.decode(bytes.subarray(start, start + length)).split("\0", 1)[0];
  const folders = new Set();
  for (let at = 0; bytes[at]; ) {
    const path = `/${field(at + 345, 155)}/${field(at, 100)}`.replace("//", "/");
    const size = parseInt(field(at + 124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    at += BLOCK;
    fs.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / BLOCK) * BLOCK;
  }
}
