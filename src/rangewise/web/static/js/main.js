// Starts the page: the three views, the tabs between them, undo and the theme.
import { equityView } from "./equity/view.js";
import { libraryView } from "./library/view.js";
import { request } from "./page/api.js";
import { ignoreStraySecondPresses } from "./page/asking.js";
import { fill, h, set } from "./page/dom.js";
import { iconButton } from "./page/icons.js";
import { recall, remember } from "./page/storage.js";
import { dismissToast } from "./page/toast.js";
import { takeOverUndo, travel } from "./page/undo.js";
import { readerView } from "./reader/view.js";

const main = document.querySelector("main");
const tabs = [...document.querySelectorAll("nav a")];
const undo = iconButton("undo", "Undo", () => travel(current.work, "undo"));
const redo = iconButton("redo", "Redo", () => travel(current.work, "redo"));
let views;
let current;

function route() {
  const wanted = location.hash.slice(1) || recall("view");
  const name = Object.hasOwn(views, wanted) ? wanted : "reader";
  remember("view", name);
  current?.leave();
  dismissToast();
  current = views[name];
  for (const tab of tabs) set(tab, { "aria-current": tab.hash === `#${name}` ? "page" : null });
  fill(main, current.element);
  scrollTo(0, 0);
  current.enter();
  offerUndo();
}

function offerUndo() {
  undo.disabled = !current?.work.canUndo;
  redo.disabled = !current?.work.canRedo;
}

// The page follows the system until the user chooses the other theme.
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = recall("theme") ? "" : { dark: "light", light: "dark" }[system];
  remember("theme", theme);
  document.documentElement.dataset.theme = theme;
}

document.documentElement.dataset.theme = recall("theme") ?? "";
fill(document.getElementById("tools"), undo, redo, iconButton("theme", "Light or dark", switchTheme));
offerUndo(); // there is nothing to undo until the views are here
try {
  const setup = await request("GET", "setup");
  setup.game = (name = "holdem") => setup.games.find((game) => game.name === name);
  setup.seed = 1; // with one seed, a sampled figure moves only when the question does
  views = { reader: readerView(setup), equity: equityView(setup), library: libraryView(setup) };
  addEventListener("hashchange", route);
  document.addEventListener("workchange", offerUndo);
  takeOverUndo((direction) => travel(current.work, direction));
  ignoreStraySecondPresses();
  route();
} catch (error) {
  fill(main, h("p.empty", { role: "alert" }, error.message));
  throw error;
}
