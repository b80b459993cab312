// Paints something to read, long before Python is up: the screen that Python drew last, a link's
// poster, or a screen that the build drew.
const state = document.documentElement.dataset;
const copyOf = (template) => template.content.cloneNode(true);
const route = () => (location.hash.length > 2 ? location.hash : "#/");
const pythonHasSpoken = () => "ready" in state || "failed" in state;
let depth = -1;
let home;
let paintedRoute;
let readTo = 0;

function lastScreen() {
  try {
    const { hash, html } = JSON.parse(localStorage.getItem("fightcard:screen"));
    if (hash !== route() || typeof html !== "string" || !html) return null;
    return copyOf(Object.assign(document.createElement("template"), { innerHTML: html }));
  } catch {
    return null; // Nothing is stored, or storage is blocked.
  }
}

function hasRecords() {
  try {
    return Object.keys(localStorage).some((key) => /^fightcard:(character|fight):/.test(key));
  } catch {
    return false;
  }
}

function builtScreen() {
  // An empty Home would tell somebody who has fights that they are gone.
  if (route() === "#/") return hasRecords() ? null : home;
  const template = document.querySelector(`template[data-route="${CSS.escape(route())}"]`);
  return template && copyOf(template);
}

// The format is that of fightcard/links/poster.py. It throws if the poster is damaged.
async function readPoster() {
  const ALPHABET = "0123456789ABDEGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const letters = route().split("/")[3].replace(/%[0-9a-f]{2}|[^0-9a-z]/gi, "");
  if (!/^[^CF]{1,240}$/.test(letters)) throw new Error("Not a poster");
  let number = BigInt(0);
  for (const letter of letters) number = number * BigInt(60) + BigInt(ALPHABET.indexOf(letter));
  const bytes = Uint8Array.from(number.toString(16).match(/../g), (hex) => parseInt(hex, 16));
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const text = await new Response(inflated).text();
  const [[id, stage, round], ...rows] = text.split("\n").map((row) => row.split("\t"));
  if (!/^[roc]$/.test(stage) || !/^\d+$/.test(round) || rows.some((row) => row.length !== 3)) {
    throw new Error("Not a poster");
  }
  const corners = rows.map(([mark, name, score], seat) => ({ mark, name, score, seat }));
  return { id, stage, round, corners };
}

// Each name is set apart, so that one written right to left cannot reorder the sentence.
function listed(corners) {
  const isolated = ({ name }) => Object.assign(document.createElement("bdi"), { textContent: name });
  const names = corners.filter(({ name }) => name).map(isolated);
  if (names.length < corners.length) names.push(`${corners.length - names.length} more`);
  return names.flatMap((name, n) => (n ? [n < names.length - 1 ? ", " : " and ", name] : [name]));
}

function standing({ stage, round, corners }, system) {
  const marked = corners.filter(({ mark }) => mark);
  if (stage === "c") return ["An open challenge. Bring a fighter of your own."];
  if (stage === "r") return [`${system.round} ${round}: `, ...listed(marked), " to move."];
  return marked.length ? [...listed(marked), marked.length > 1 ? " win." : " wins."] : ["No winner."];
}

function drawPoster(poster) {
  const template = document.getElementById("shell-poster");
  const system = new Map(Object.entries(JSON.parse(template.dataset.systems))).get(poster.id);
  const page = copyOf(template);
  page.querySelector(".page").dataset.system = poster.id;
  page.querySelector("h2").textContent = system.title;
  page.querySelector(".hint").textContent = system.tagline;
  page.querySelector(".lead").append(...standing(poster, system));
  const blank = page.querySelector("li");
  const named = poster.corners.filter(({ name }) => name);
  for (const { name, score, seat } of named) {
    const row = blank.cloneNode(true);
    // A group's colours go by sides, which a poster does not give.
    if (poster.corners.length <= 2) row.classList.add(`corner-${seat}`);
    row.firstChild.textContent = name;
    row.lastChild.textContent = score;
    blank.before(row);
  }
  const unnamed = poster.corners.length - named.length;
  if (unnamed) blank.textContent = `and ${unnamed} more`;
  else blank.remove();
  return page;
}

async function paint() {
  const app = document.getElementById("app");
  home = home || app.firstElementChild;
  const [asked, last] = [route(), lastScreen()];
  const screen = last || builtScreen() || (await readPoster().then(drawPoster).catch(() => null));
  if (pythonHasSpoken() || asked !== route()) return;
  app.textContent = "";
  app.append(screen || copyOf(document.getElementById("shell-title")));
  // The others have only links, which work already. Python removes this when it takes over.
  app.inert = Boolean(last);
  paintedRoute = asked;
  state.painted = screen ? "screen" : "title";
}

// Python draws the same screen again from the top, perhaps while somebody is reading it.
function keepPlace() {
  if (readTo && paintedRoute === route()) scrollTo(0, readTo);
}

// Python tells Back from a fresh link by the depth that each entry of history holds.
function stampHistory() {
  if (history.state === null) history.replaceState(depth + 1, "");
  depth = typeof history.state === "string" ? JSON.parse(history.state)[0] : history.state;
}

function follow() {
  if (pythonHasSpoken()) return;
  stampHistory();
  paint().then(() => scrollTo(0, 0));
}

state.painted = "no";
stampHistory();
document.addEventListener("readystatechange", paint, { once: true });
addEventListener("hashchange", follow);
addEventListener("scroll", () => pythonHasSpoken() || (readTo = scrollY));
new MutationObserver(keepPlace).observe(document.documentElement, {
  attributeFilter: ["data-ready"],
});
