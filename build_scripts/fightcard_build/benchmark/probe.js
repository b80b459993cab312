// Runs before each page's own scripts, and takes its timings from the inside.
const probe = (window.probe = {});

const painted = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now());
      channel.port2.postMessage(null);
    }),
  );

const whenPageIs = (selector) =>
  new Promise((resolve) => {
    const check = () => document.documentElement.matches(selector) && resolve(performance.now());
    const options = { subtree: true, attributeFilter: ["data-ready", "data-painted"] };
    new MutationObserver(check).observe(document, options);
  });

const firstPaint = new Promise((resolve) =>
  new PerformanceObserver((list) => {
    const [entry] = list.getEntriesByName("first-contentful-paint");
    if (entry) resolve(entry.startTime);
  }).observe({ type: "paint", buffered: true }),
);

probe.ready = whenPageIs("[data-ready]");
const drawn = whenPageIs("[data-ready], [data-painted=screen]").then(painted);
probe.readable = Promise.all([drawn, firstPaint]).then((times) => Math.max(...times));

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// From when the tap was due, so that background work which holds it up counts against it.
const PAUSE_MS = 40;
probe.timed = async (act) => {
  const due = performance.now() + PAUSE_MS;
  await sleep(PAUSE_MS);
  await act();
  return (await painted()) - due;
};

probe.tap = (selector) => probe.timed(() => document.querySelector(selector).click());

probe.open = (hash) =>
  probe.timed(() => {
    location.hash = hash;
    return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  });

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

// A player who changes a pick now and then, always goes on, and asks for every rematch.
// They have no dice of their own to enter.
function nextButton() {
  const chips = document.querySelectorAll(
    "#stage .chip:not([aria-disabled=true], [data-args*=own_dice])",
  );
  const primary = document.querySelector("#next-action .primary");
  if (!primary && !chips.length) throw new Error(`Nothing to tap in: ${document.body.innerText}`);
  const dithers = !primary || document.querySelector(".problem") || random() < 0.25;
  return dithers && chips.length ? chips[Math.floor(random() * chips.length)] : primary;
}

const MOST_REFUSALS = 10;
probe.play = async (taps) => {
  const times = [];
  let refused = 0;
  while (times.length < taps) {
    times.push(await probe.timed(() => nextButton().click()));
    // Refusals are quick, and would flatter the figures.
    refused = document.querySelector("#stage .problem") ? refused + 1 : 0;
    if (refused > MOST_REFUSALS) throw new Error(`Stuck in: ${document.body.innerText}`);
  }
  return times;
};

// Taps that only draw the same screen again. A finger is down for TOUCH_MS, and a key has no such
// warning. They are far enough apart for a study to be at work as each begins.
const TOUCH_MS = 80;
const APART_MS = 200;
probe.redraw = async ({ taps, byFinger }) => {
  const tap = () => {
    if (!byFinger) document.body.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true }));
    const button = document.querySelector("#app main").appendChild(document.createElement("button"));
    Object.assign(button.dataset, { do: "ui.fields.put", args: '{"name": "probe", "value": ""}' });
    button.click();
  };
  const times = [];
  await sleep(1000); // The worker is at work again after the last run of keys.
  while (times.length < taps) {
    await sleep(APART_MS + random() * TOUCH_MS);
    if (byFinger) document.body.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    await sleep(TOUCH_MS - PAUSE_MS);
    times.push(await probe.timed(tap));
  }
  return times;
};

// Holding back the page's requests pauses a study, and leaves its screen as it is.
let askWorker, gate, openGate;
probe.letWorkerRun = async (running) => {
  askWorker ??= fightcard.askWorker;
  fightcard.askWorker = (request) => Promise.resolve(gate).then(() => askWorker(request));
  if (running) return openGate?.();
  gate = new Promise((resolve) => (openGate = resolve));
  await askWorker(new Uint8Array()); // It is answered after the stretch that is under way.
};

// Of the modules that are compiled first and instantiated later, only Python exports a memory.
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const result = await instantiate(...args);
  probe.memory = result.exports?.memory ?? probe.memory;
  return result;
};

// Phones in one game night are timed by the clock that they share.
probe.tapSoon = (selector) => {
  probe.tapped = sleep(PAUSE_MS).then(() => {
    const time = performance.timeOrigin + performance.now();
    document.querySelector(selector).click();
    return time;
  });
};

// While a phone waits, what the host sends it is held back from the app.
let heldBack;
const { createDataChannel } = RTCPeerConnection.prototype;
RTCPeerConnection.prototype.createDataChannel = function (...args) {
  const channel = createDataChannel.apply(this, args);
  channel.addEventListener("message", (event) => {
    if (!heldBack) return;
    event.stopImmediatePropagation();
    heldBack.push(() => channel.dispatchEvent(new MessageEvent("message", { data: event.data })));
  });
  return channel;
};

probe.hearAgain = () => {
  const deliveries = heldBack ?? [];
  heldBack = undefined;
  for (const deliver of deliveries) deliver();
  return probe.viewShown;
};

probe.watchForView = (waits) => {
  if (waits) heldBack = [];
  const serial = () => document.querySelector("[data-serial]").dataset.serial;
  const before = serial();
  probe.viewShown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (serial() === before) return;
      observer.disconnect();
      painted().then((time) => resolve(performance.timeOrigin + time));
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-serial"] });
  });
};
