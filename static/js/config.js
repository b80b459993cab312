// The paths and sizes of this version's files, which the build writes into the page.
export const runtime = JSON.parse(document.getElementById("runtime").textContent);
