// Collects, once, what another app shared with this one. The service worker left it in a cache.
import { siteURL } from "../python/downloads.js";

export async function takeShared() {
  try {
    const cacheName = `fightcard-shared-${siteURL("")}`;
    const form = await (await caches.match(siteURL("share"), { cacheName })).formData();
    await caches.delete(cacheName);
    // Android puts a link in `text`, and other systems in `url` or in both.
    const [text, url] = [form.get("text") ?? "", form.get("url") ?? ""];
    const files = form.getAll("files").filter((file) => file.name);
    return { text: text.includes(url) ? text : `${text}\n${url}`, files };
  } catch {
    return { text: "", files: [] }; // Nothing was shared.
  }
}
