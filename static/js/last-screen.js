// Paints the screen that Python drew last, long before Python is up. It is a classic script so
// that it waits for nothing else. Python removes `inert` when it takes over.
try {
  const { hash, html } = JSON.parse(localStorage.getItem("fightcard:screen"));
  if (hash === (location.hash || "#/") && typeof html === "string" && html) {
    const app = document.getElementById("app");
    app.inert = true;
    app.innerHTML = html;
  }
} catch {
  // Nothing is stored, or storage is blocked: the title stays up.
}
