// Keeps the board, the goal and the view, in the page and in its address.

import { Player, find } from "../../solver/templates/player.js";
import { check, make } from "./checking.js";
import { Editor } from "./editor.js";
import { Game } from "./game.js";
import { Searcher } from "./searcher.js";
import { solve } from "./solving.js";

/** A larger board is pasted, since its cells are too small to tap. */
const MOST_TAPPED_SIDE = 10;
const SECTIONS = new Map(Object.entries({ edit: "#edit", solve: "#solve", play: "#try", check: "#check" }));

/** The module comes compressed, in base 64. */
async function compile() {
  const text = atob(find("#module", HTMLElement).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const trouble = find("#trouble", HTMLElement);
const module = compile().catch((error) => {
  trouble.textContent = "This browser cannot run the solver. It needs WebAssembly, and a version from 2023 or later.";
  throw error;
});
// The worker and the player start while the module is compiled.
const searcher = new Searcher();
const player = new Player();
searcher.load(await module);
await wasm_bindgen({ module_or_path: await module });

const [rowsMenu, colsMenu, goalMenu] = ["#rows", "#cols", "#goal-name"].map((id) => find(id, HTMLSelectElement));
const [boardText, goalText] = [find("#text", HTMLTextAreaElement), find("#goal-text", HTMLInputElement)];
const game = new Game(searcher, player, complain);
const editor = new Editor((board) => {
  boardText.value = board ?? "";
  refresh();
});

/** @type {Described | null} Null while the board is unfinished or mistyped. */
let puzzle = null;
let view = "edit";

const chosenSize = () => `${rowsMenu.value}x${colsMenu.value}`;
const chosenGoal = () => (goalMenu.value === "own" ? goalText.value : goalMenu.value);

/** @param {unknown} error */
function complain(error) {
  const message = error instanceof Error ? error.message : String(error);
  trouble.replaceChildren(make("p", `${message[0].toUpperCase()}${message.slice(1)}.`));
}

/** Reads the board and the goal again, and shows the view afresh. */
function refresh() {
  searcher.stop();
  trouble.replaceChildren();
  puzzle = null;
  try {
    if (boardText.value.trim()) puzzle = JSON.parse(wasm_bindgen.describe(boardText.value, chosenSize(), chosenGoal()));
  } catch (error) {
    complain(error);
  }
  if (!puzzle) view = "edit";
  if (puzzle?.hasOwnGoal) [goalMenu.value, goalText.value] = ["own", puzzle.goal];
  showView();
  game.start(null);
  if (!puzzle) return;

  // The search is asked for first, so that it runs while the board is laid out.
  if (puzzle.isSolvable && view === "solve") solve(puzzle, searcher, player).catch(complain);
  showBoard(puzzle);
  const board = puzzle.text.replaceAll(" ", ",");
  const goal = goalMenu.value === "own" ? puzzle.goal.replaceAll(" ", ",") : goalMenu.value;
  history.replaceState(null, "", `#board=${board}&goal=${goal}&view=${view}`);
  if (!puzzle.isSolvable) explainUnsolvable(puzzle);
  else if (view === "play") game.start(puzzle);
}

function showView() {
  // The explanation is all that there is to show of an unsolvable board's solution or game.
  const isMoot = !puzzle?.isSolvable && (view === "solve" || view === "play");
  for (const [name, section] of SECTIONS) {
    find(section, HTMLElement).hidden = name !== view || isMoot;
    const button = find(`[data-view=${name}]`, HTMLButtonElement);
    button.ariaCurrent = String(name === view);
    button.disabled = !puzzle && name !== "edit";
  }
  const { rows, cols } = puzzle ?? { rows: Number(rowsMenu.value), cols: Number(colsMenu.value) };
  const isTapped = view === "edit" && Math.max(rows, cols) <= MOST_TAPPED_SIDE;
  for (const id of ["#editor", "#palette", "#advice", "#clear"]) find(id, HTMLElement).hidden = !isTapped;
  for (const id of ["#length", "#verdict"]) find(id, HTMLElement).replaceChildren();
  find("#stage", HTMLElement).hidden = isTapped;
  find("#switch", HTMLElement).hidden = true;
  find("#own-goal", HTMLElement).hidden = goalMenu.value !== "own";
  find("#go", HTMLButtonElement).disabled = !puzzle;
}

/** @param {Described} shown */
function showBoard(shown) {
  choose(rowsMenu, shown.rows);
  choose(colsMenu, shown.cols);
  if (!find("#editor", HTMLElement).hidden) editor.show(shown.tiles, shown.cols);
  player.load({ ...shown, moves: "" });
  Object.assign(find("#goal img", HTMLImageElement), { src: shown.goalPicture, alt: shown.goal });
}

/**
 * @param {HTMLSelectElement} menu
 * @param {number} side
 */
function choose(menu, side) {
  if (![...menu.options].some(({ value }) => value === String(side))) menu.add(new Option(String(side)));
  menu.value = String(side);
}

/** @param {Described} unsolvable */
function explainUnsolvable({ parity, reachableGoals }) {
  const slip = "Exchanging any two tiles would make it solvable, so check that no two are mixed up.";
  const others = [...goalMenu.options].filter(({ value }) => reachableGoals.includes(value));
  const buttons = others.map(({ value, text }) => {
    const button = make("button", `Use the goal “${text}”`);
    button.onclick = () => {
      goalMenu.value = value;
      refresh();
    };
    return button;
  });
  const reasons = view === "edit" ? [] : [make("p", parity)];
  trouble.append(make("p", make("strong", "No moves can solve this board. "), slip), ...reasons, ...buttons);
}

function shuffle() {
  try {
    boardText.value = wasm_bindgen.shuffle(chosenSize(), chosenGoal(), Math.random() * 2 ** 32);
    refresh();
  } catch (error) {
    complain(error);
  }
}

/** @param {string} name */
function turnTo(name) {
  view = name;
  refresh();
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [board, goal] = [address.get("board"), address.get("goal") ?? "standard"];
  goalMenu.value = goal;
  if (!goalMenu.value) [goalMenu.value, goalText.value] = ["own", goal.replaceAll(",", " ")];
  boardText.value = board?.replaceAll(",", " ") ?? "";
  view = [...SECTIONS.keys()].find((name) => name === address.get("view")) ?? (board ? "solve" : "edit");
  if (board) refresh();
  else shuffle();
}

for (const menu of [rowsMenu, colsMenu]) {
  for (let side = 2; side <= MOST_TAPPED_SIDE; side++) choose(menu, side);
  choose(menu, 4);
  menu.onchange = () => {
    if (goalMenu.value === "own") goalMenu.value = "standard";
    shuffle();
  };
}
editor.show(Array(16).fill(null), 4);
goalMenu.onchange = () => {
  if (puzzle) goalText.value = puzzle.goal;
  refresh();
};
boardText.oninput = goalText.oninput = refresh;
for (const name of SECTIONS.keys()) find(`[data-view=${name}]`, HTMLButtonElement).onclick = (event) => {
  turnTo(name);
  // After a click with the mouse, Space should play, not repeat that click.
  if (event.detail > 0 && event.target instanceof HTMLElement) event.target.blur();
};
find("#go", HTMLButtonElement).onclick = () => turnTo("solve");
find("#shuffle", HTMLButtonElement).onclick = shuffle;
find("#clear", HTMLButtonElement).onclick = () => editor.clear();
find("#judge", HTMLButtonElement).onclick = () => puzzle && check(puzzle, searcher).catch(complain);
window.onhashchange = readAddress;
readAddress();
