// Runs before the page is drawn. It needs no other script, so it works whichever is missing.
import "./page/first-screen.js";
import "./page/failure.js";
