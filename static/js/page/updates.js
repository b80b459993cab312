// Offers a new version once the service worker has all of it.
import { showNotice } from "./notices.js";
import { settled, within } from "./waiting.js";

const DOUBLE_TAP_MS = 600;
const ACTIVATION_MS = 15_000;
const CHECK_EVERY_MS = 60 * 60 * 1000;

// Only the tab that asked reloads. Any other has its whole version in memory, and plays on.
async function applyUpdate(worker) {
  worker.postMessage("activate");
  await within(ACTIVATION_MS, settled(worker, "activated"));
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
  if (!(await settled(worker, "installed"))) return;
  const notice = showNotice("shell-update", {
    later: () => notice.remove(),
    // The app shows #trouble for as long as it holds something that storage refused.
    update: () => (document.getElementById("trouble") ? askBeforeLosingWork : applyUpdate)(worker),
  });
}

export function watchForUpdates(registration) {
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
