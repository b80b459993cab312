// Merges a screen's HTML into the page, so that focus and scroll survive.
import { Idiomorph } from "idiomorph";

// What is typed in a field is not in its HTML, so equal HTML does not say that it is up to date.
const FIELDS = "input, textarea, select";
const isUpToDate = (node, wanted) =>
  node.isEqualNode(wanted) && !node.matches?.(FIELDS) && !node.querySelector?.(FIELDS);

const callbacks = { beforeNodeMorphed: (node, wanted) => !isUpToDate(node, wanted) };

export function morph(root, html) {
  Idiomorph.morph(root, html, { morphStyle: "innerHTML", callbacks });
}
