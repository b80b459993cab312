// Reads the build's archives: ustar, with plain files only.
const BLOCK = 512;
const decoder = new TextDecoder();

function* entries(buffer) {
  const bytes = new Uint8Array(buffer);
  const field = (start, length) =>
    decoder.decode(bytes.subarray(start, start + length)).split("\0", 1)[0];
  for (let at = 0; bytes[at]; ) {
    const path = `/${field(at + 345, 155)}/${field(at, 100)}`.replace("//", "/");
    const size = parseInt(field(at + 124, 12), 8);
    const record = bytes.subarray(at, at + BLOCK + Math.ceil(size / BLOCK) * BLOCK);
    yield { path, record, content: record.subarray(BLOCK, BLOCK + size) };
    at += record.length;
  }
}

export function unpack(buffer, fs) {
  const folders = new Set();
  for (const { path, content } of entries(buffer)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, content, { canOwn: true });
  }
}

export function archiveWithout(buffer, paths) {
  const kept = [...entries(buffer)].filter(({ path }) => !paths.has(path));
  return new Blob(kept.map(({ record }) => record));
}
