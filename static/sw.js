// The build puts Workbox and FILES above this line.
//
// A version is installed only once every file has arrived and matches its checksum. It then
// waits until the user accepts it, or until the last tab of the old version closes.
workbox.precaching.precacheAndRoute(FILES, { ignoreURLParametersMatching: [/./] });
workbox.core.clientsClaim();

addEventListener("message", ({ data }) => {
  if (data === "activate") skipWaiting();
});
