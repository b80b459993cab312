// A long text is slow to cross into Python, and a tap reads its fight's record several times.
import { write } from "./mirror.js";

let lastLongText;

export function writeLong(key, text) {
  write(key, text);
  lastLongText = text;
}

// Gives `true` in place of the last long text that was written, which Python still has.
export function read(key) {
  const text = localStorage.getItem(key);
  return text === lastLongText || text;
}
