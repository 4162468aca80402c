// Plays the moves in <main data-moves> on the picture in #stage.

const SPEEDS = [0.5, 1, 2, 3, 5, 10, 30, 100, 300, 1000, 3000, 10000, 30000];
const LONGEST_SLIDE_SECONDS = 0.25;
const LETTERS_SHOWN = 24;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

const data = find("main", HTMLElement).dataset;
const cols = Number(data.cols);
const pitch = Number(data.pitch);
const moves = data.moves ?? "";

const stage = find("#stage", HTMLElement);
const status = find("#status", HTMLElement);
const slider = find("#slider", HTMLInputElement);
const playButton = find("#play", HTMLButtonElement);
const speedMenu = find("#speed", HTMLSelectElement);

/** @type {Record<string, {offset: number, tileGoes: string}>} */
const STEPS = {
  u: { offset: -cols, tileGoes: "down" },
  d: { offset: cols, tileGoes: "up" },
  l: { offset: -1, tileGoes: "right" },
  r: { offset: 1, tileGoes: "left" },
};

/** @type {SVGGElement[]} The tile in each cell. The blank's entry is stale. */
const tiles = [];
let blank = Number(data.blank);
let made = 0;
/** @type {number | null} The pending animation frame, while playing. */
let frame = null;

/**
 * Shows the board after `target` moves.
 * @param {number} target
 * @param {number} [seconds] How long a single move may take.
 */
function seek(target, seconds = LONGEST_SLIDE_SECONDS) {
  target = Math.max(0, Math.min(target, moves.length));
  const glide = Math.abs(target - made) === 1 ? Math.min(seconds, LONGEST_SLIDE_SECONDS) : 0;
  stage.style.setProperty("--slide", `${glide}s`);

  /** @type {Map<SVGGElement, number>} */
  const moved = new Map();
  while (made !== target) {
    const offset = made < target ? STEPS[moves[made++]].offset : -STEPS[moves[--made]].offset;
    tiles[blank] = tiles[blank + offset];
    moved.set(tiles[blank], blank);
    blank += offset;
  }
  for (const [tile, cell] of moved) {
    tile.style.transform = `translate(${(cell % cols) * pitch}px, ${Math.floor(cell / cols) * pitch}px)`;
  }
  describe();
  followBlank();
}

function describe() {
  const count = `Move ${made.toLocaleString("en")} of ${moves.length.toLocaleString("en")}`;
  let event = "Start";
  if (made > 0) {
    const step = STEPS[moves[made - 1]];
    event = `Tile ${tiles[blank - step.offset].textContent} slides ${step.tileGoes}`;
  }
  status.textContent = `${count}\n${event}${made === moves.length ? ": solved" : ""}`;
  slider.value = String(made);
  find("#made", HTMLElement).textContent = moves.slice(Math.max(0, made - LETTERS_SHOWN), made);
  find("#to-make", HTMLElement).textContent = moves.slice(made, made + LETTERS_SHOWN);
}

/** Brings the blank back to the middle of a zoomed stage when it nears the edge. */
function followBlank() {
  if (!stage.classList.contains("zoomed")) return;
  const side = find("#stage svg", SVGSVGElement).clientWidth / cols;
  const left = ((blank % cols) + 0.5) * side - stage.clientWidth / 2;
  const top = (Math.floor(blank / cols) + 0.5) * side - stage.clientHeight / 2;
  if (Math.abs(left - stage.scrollLeft) > stage.clientWidth / 2 - side) stage.scrollLeft = left;
  if (Math.abs(top - stage.scrollTop) > stage.clientHeight / 2 - side) stage.scrollTop = top;
}

function play() {
  if (made === moves.length) seek(0, 0);
  let owed = 1;
  let before = performance.now();
  /** @param {number} now */
  const advance = (now) => {
    const speed = Number(speedMenu.value);
    // A hidden tab gets no frames, and must not leap ahead when it returns.
    owed += (speed * Math.max(0, Math.min(now - before, 250))) / 1000;
    before = now;
    if (owed >= 1) seek(made + Math.floor(owed), 1 / speed);
    owed %= 1;
    if (made === moves.length) pause();
    else frame = requestAnimationFrame(advance);
  };
  frame = requestAnimationFrame(advance);
  playButton.textContent = "Pause";
  status.ariaLive = "off";
}

function pause() {
  if (frame !== null) cancelAnimationFrame(frame);
  frame = null;
  playButton.textContent = "Play";
  status.ariaLive = "polite";
}

/** @param {number} target */
function stopAt(target) {
  pause();
  seek(target);
}

const ACTIONS = [
  { button: "#first", key: "Home", act: () => stopAt(0) },
  { button: "#back", key: "ArrowLeft", act: () => stopAt(made - 1) },
  { button: "#play", key: " ", act: () => (frame === null ? play() : pause()) },
  { button: "#forward", key: "ArrowRight", act: () => stopAt(made + 1) },
  { button: "#last", key: "End", act: () => stopAt(moves.length) },
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = ACTIONS.find(({ key }) => key === event.key);
  if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target === speedMenu) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  event.preventDefault();
  action.act();
}

function start() {
  for (const tile of stage.querySelectorAll("g")) {
    if (tile.dataset.cell) tiles[Number(tile.dataset.cell)] = tile;
  }
  const first = Number(Number(data.speed).toPrecision(2));
  const useful = SPEEDS.filter((speed) => speed <= Math.max(10, moves.length / 3));
  for (const speed of [...new Set([...useful, first])].sort((a, b) => a - b)) {
    const label = `${speed.toLocaleString("en")} ${speed === 1 ? "move" : "moves"} a second`;
    speedMenu.add(new Option(label, String(speed), false, speed === first));
  }

  for (const { button, act } of ACTIONS) {
    find(button, HTMLButtonElement).addEventListener("click", (event) => {
      act();
      // After a click with the mouse, Space should play, not repeat that click.
      if (event.detail > 0) playButton.focus();
    });
  }
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  document.addEventListener("keydown", onKey);
  const zoomButton = document.getElementById("zoom");
  zoomButton?.addEventListener("click", () => {
    zoomButton.ariaPressed = String(stage.classList.toggle("zoomed"));
    followBlank();
  });

  describe();
  find("#controls", HTMLElement).hidden = false;
}

if (moves) start();
