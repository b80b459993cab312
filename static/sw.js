// The build puts Workbox and FILES above this line.
//
// A version is installed only once every file has arrived and matches its checksum. It then
// waits until the user accepts it, or until the last tab of the old version closes.
const { core, precaching, routing } = workbox;
const inScope = (path) => new URL(path, registration.scope).href;

precaching.precacheAndRoute(FILES, { ignoreURLParametersMatching: [/./] });
core.clientsClaim();

// If the browser has dropped the page, and the host has a newer one by now, its checksum fails.
routing.setCatchHandler(({ request }) =>
  request.mode === "navigate" ? fetch(request) : Response.error(),
);

// What another app shares is left here for js/page/shared.js, and never goes to the host.
routing.registerRoute(
  inScope("share"),
  async ({ request }) => {
    const cache = await caches.open(`fightcard-shared-${inScope("")}`);
    await cache.put(inScope("share"), new Response(await request.formData()));
    return Response.redirect(inScope("#/receive"), 303);
  },
  "POST",
);

// Chromium keeps compiled wasm beside a saved file only if the file is fetched through here.
routing.registerRoute(
  ({ url }) => url.href.startsWith(inScope("saved/")),
  async ({ request }) => (await caches.match(request)) ?? Response.error(),
);

async function missingFiles(cache) {
  const held = new Set((await cache.keys()).map(({ url }) => url));
  return FILES.filter(({ url }) => !held.has(precaching.getCacheKeyForURL(url)));
}

async function fetchAgain(cache, { url, integrity }) {
  const response = await fetch(url, { integrity, cache: "no-cache" });
  // A page may not be answered with a response that was redirected.
  const plain = response.redirected ? await core.copyResponse(response) : response;
  await cache.put(precaching.getCacheKeyForURL(url), plain);
}

// Answers whether every file is cached: as things stand, or after fetching those that are not.
async function answer(question, port) {
  const cache = await caches.open(core.cacheNames.precache);
  if (question === "mend") {
    await Promise.allSettled((await missingFiles(cache)).map((file) => fetchAgain(cache, file)));
  }
  port.postMessage(!(await missingFiles(cache)).length);
}

addEventListener("message", (event) => {
  if (event.data === "activate") skipWaiting();
  else event.waitUntil(answer(event.data, event.ports[0]));
});
