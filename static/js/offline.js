// Installs the service worker, says when the app works offline, and offers updates.
import { showNotice } from "./notices.js";

const NOTICE_MS = 3000;
const DOUBLE_TAP_MS = 600;
const CHECK_EVERY_MS = 60 * 60 * 1000;

function whenState(worker, state) {
  return new Promise((resolve) => {
    const check = () => worker.state === state && resolve();
    worker.addEventListener("statechange", check);
    check();
  });
}

// Only the tab that asked reloads. Any other has its whole version in memory, and plays on.
async function applyUpdate(worker) {
  worker.postMessage("activate");
  await Promise.race([whenState(worker, "activated"), whenState(worker, "redundant")]);
  location.reload();
}

function askBeforeLosingWork(worker) {
  const notice = showNotice("shell-unsaved", {
    later: () => notice.remove(),
    update: () => applyUpdate(worker),
  });
  // The second touch of a double tap must not answer the question.
  const buttons = notice.querySelectorAll("button");
  const disable = (disabled) => buttons.forEach((button) => (button.disabled = disabled));
  disable(true);
  setTimeout(disable, DOUBLE_TAP_MS, false);
}

async function offerUpdate(worker) {
  await whenState(worker, "installed");
  const notice = showNotice("shell-update", {
    later: () => notice.remove(),
    // The app shows #trouble for as long as it holds something that storage refused.
    update: () => (document.getElementById("trouble") ? askBeforeLosingWork : applyUpdate)(worker),
  });
}

function watchForUpdates(registration) {
  const offerNewest = () => {
    const worker = registration.installing ?? registration.waiting;
    if (worker && registration.active) offerUpdate(worker);
  };
  registration.addEventListener("updatefound", offerNewest);
  offerNewest();

  // An installed app can stay open for weeks without a navigation, which is when browsers check.
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < CHECK_EVERY_MS) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

// Resolves to whether the app now works offline.
export async function keepOffline() {
  let registration;
  try {
    // Registering again would fail while offline.
    registration = await navigator.serviceWorker.getRegistration();
    if (registration?.scope !== new URL(".", location).href || !registration.active) {
      registration = await navigator.serviceWorker.register("sw.js");
    }
  } catch {
    // Plain HTTP and some private windows have no service workers. The app still works online.
  }
  if (!registration) return false;
  const firstInstall = !registration.active;
  watchForUpdates(registration);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  await whenState(worker, "activated");
  document.documentElement.dataset.offline = "";
  if (firstInstall) {
    const notice = showNotice("shell-offline");
    setTimeout(() => notice.remove(), NOTICE_MS);
  }
  return true;
}
