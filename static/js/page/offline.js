// Makes sure that every file is on this device, and says truly whether it is.
//
// <html data-offline-state> is absent until the first check, and then "fetching", "ready",
// "incomplete" or "impossible". The styles show the matching words of ui/offline.html.
import { showNotice } from "./notices.js";
import { watchForUpdates } from "./updates.js";
import { settled, within } from "./waiting.js";

const NOTICE_MS = 3000;
const CHECK_MS = 15_000;
const DOWNLOAD_MS = 180_000;
const FIRST_RETRY_MS = 10_000;
const LONGEST_RETRY_MS = 600_000;

const page = document.documentElement;
let registration;

function setState(state) {
  page.dataset.offlineState = state;
  page.toggleAttribute("data-offline", state === "ready");
}

function ask(worker, question) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// Undefined where there can be none: on plain HTTP, and in some private windows.
async function register() {
  try {
    // Registering again would fail while offline.
    const found = await navigator.serviceWorker?.getRegistration();
    if (found?.active && found.scope === new URL(".", location).href) return found;
    return await navigator.serviceWorker?.register("sw.js");
  } catch (error) {
    if (error instanceof TypeError) throw error; // The script could not be fetched.
    return undefined;
  }
}

async function check() {
  const found = await register();
  if (!found) return "impossible";
  if (found !== registration) watchForUpdates((registration = found));
  const worker = found.active ?? found.waiting ?? found.installing;
  if (worker.state !== "activated") {
    setState("fetching");
    if (!(await settled(worker, "activated"))) return "incomplete";
  }
  if (await within(CHECK_MS, ask(worker, "check"))) return "ready";
  setState("fetching");
  if (await ask(worker, "mend")) return "ready";
  await found.update(); // The host may no longer have this version's files.
  return "incomplete";
}

function tell(state, tryAgain) {
  if (registration?.waiting) return; // The offer of an update is showing, and matters more.
  if (state === "ready") {
    const notice = showNotice("shell-offline");
    setTimeout(() => notice.remove(), NOTICE_MS);
  } else if (state === "incomplete") {
    const notice = showNotice("shell-not-offline", {
      later: () => notice.remove(),
      retry: () => (notice.remove(), tryAgain()),
    });
  }
}

// Checks now, whenever the app comes back into view or online, and again and again after a
// failure. It calls `onReady` each time that the files have become complete.
export function keepOffline(onReady) {
  let isChecking, retry, told;
  let wait = FIRST_RETRY_MS;

  async function run() {
    if (isChecking) return;
    isChecking = true;
    clearTimeout(retry);
    const wasReady = "offline" in page.dataset;
    const state = (await within(DOWNLOAD_MS, check().catch(() => {}))) ?? "incomplete";
    // Finding all in order at a start is no news, and nor is one more failure.
    const isNews = state !== told && (state !== "ready" || page.dataset.offlineState);
    setState(state);
    if (isNews) tell(state, () => ((told = undefined), run()));
    told = state;
    isChecking = false;
    if (state === "ready" && !wasReady) onReady();
    if (state !== "incomplete") return;
    retry = setTimeout(run, wait);
    wait = Math.min(2 * wait, LONGEST_RETRY_MS);
  }

  addEventListener("online", run);
  document.addEventListener("visibilitychange", () => document.hidden || run());
  run();
}
