// The paths and sizes of this version's files, which the build writes into the page.
export const runtime = JSON.parse(document.getElementById("runtime").textContent);

// The address of a file in one of the build's LAZY_LIBRARIES.
export const libraryURL = (name, path) =>
  new URL(`../${runtime.libraries[name]}/${path}`, import.meta.url).href;
