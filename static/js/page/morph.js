// Merges a screen's HTML into the page, so that focus and scroll survive.
import { Idiomorph } from "idiomorph";

// Idiomorph moves an element with this where it exists, and that can crash Chromium 156's tab, as
// when a player's fight ends. Without it, Idiomorph uses insertBefore, as it does in Safari.
delete Element.prototype.moveBefore;

// What is typed in a field is not in its HTML, so equal HTML does not say that it is up to date.
const FIELDS = "input, textarea, select";
const isUpToDate = (node, wanted) =>
  node.isEqualNode(wanted) && !node.matches?.(FIELDS) && !node.querySelector?.(FIELDS);

const callbacks = { beforeNodeMorphed: (node, wanted) => !isUpToDate(node, wanted) };

// Given text, Idiomorph would make a whole new document each time to parse it in.
const parser = document.createElement("template");

// The HTML is one element.
export function morph(root, html) {
  parser.innerHTML = html;
  Idiomorph.morph(root, parser.content.firstElementChild, { morphStyle: "innerHTML", callbacks });
}
