// The tabs, and the puzzle in the address.

import { setUpChart } from "./chart.js";
import { attempt, button, byId } from "./dom.js";
import { game } from "./game.js";
import { setUpLearn, showLearn } from "./learn.js";
import { setUpPlay, showPlay } from "./play.js";
import { setUpPuzzle } from "./setup.js";
import { setUpSolve, showSolve } from "./solve.js";

const tabs = ["play", "solve", "learn"];
const firstPuzzle = { start: "7 2 4/5 0 6/8 3 1" };

const show = attempt(() => {
  if (!byId("play").hidden) showPlay();
  showSolve();
  return showLearn();
});

/** @param {string} chosen */
function openTab(chosen) {
  for (const tab of tabs) {
    byId(tab).hidden = tab !== chosen;
    button(`${tab}-tab`).ariaSelected = String(tab === chosen);
    button(`${tab}-tab`).tabIndex = tab === chosen ? 0 : -1;
  }
  show();
}

async function loadAddress() {
  const { size, start, goal } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  try {
    await game.load("read", start ? { size, start, goal } : firstPuzzle);
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") await game.load("read", firstPuzzle);
    throw error;
  }
}

tabs.forEach((tab, i) => {
  button(`${tab}-tab`).onclick = () => openTab(tab);
  button(`${tab}-tab`).onkeydown = ({ key }) => {
    const next = { ArrowLeft: tabs.at(i - 1), ArrowRight: tabs[(i + 1) % tabs.length] }[key];
    if (!next) return;
    openTab(next);
    button(`${next}-tab`).focus();
  };
});
for (const setUp of [setUpPuzzle, setUpPlay, setUpSolve, setUpLearn, setUpChart]) setUp();
game.addEventListener("change", show);
addEventListener("hashchange", attempt(loadAddress));
openTab("play");
attempt(loadAddress)();
