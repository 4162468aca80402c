// The page's side of the worker: one search at a time, with its progress and its Stop button.

import { find } from "../../solver/templates/player.js";

/** A search that ends sooner shows no progress, which would only flicker. */
const QUIET_MILLISECONDS = 300;

export class Searcher {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {(() => void) | null} Ends the running search's promise with nothing. */
  #abandon = null;
  /** @type {WebAssembly.Module | null} */
  #module = null;
  #source;

  constructor() {
    const texts = ["#glue", "#worker"].map((id) => `${find(id, HTMLElement).textContent}\n`);
    this.#source = URL.createObjectURL(new Blob(texts, { type: "text/javascript" }));
    this.#worker = new Worker(this.#source);
    find("#stop", HTMLButtonElement).addEventListener("click", () => this.stop());
  }

  /**
   * Hands the module to the worker, which must have it before any search.
   * @param {WebAssembly.Module | null} module
   */
  load(module) {
    this.#module = module;
    this.#worker ??= new Worker(this.#source);
    // A quarter of the device's gigabytes, if the browser tells them, up to what any 4x4 needs.
    const memoryLimit = Math.min(navigator.deviceMemory ?? 4, 4) * 250e6;
    this.#worker.postMessage({ module, memoryLimit });
    return this.#worker;
  }

  /** A worker that is searching hears nothing, so the only way to stop it is to end it. */
  stop() {
    if (!this.#abandon) return;
    this.#worker?.terminate();
    this.#worker = null;
    this.#abandon();
  }

  /**
   * Stops any other search and runs this one. The result is null if it is stopped in turn.
   * @template {keyof Searches} Name
   * @param {Name} name
   * @param {Parameters<Searches[Name]>} args
   * @returns {Promise<ReturnType<Searches[Name]> | null>}
   */
  ask(name, ...args) {
    this.stop();
    const worker = this.#worker ?? this.load(this.#module);
    const [work, doing] = [find("#work", HTMLElement), find("#doing", HTMLElement)];
    doing.textContent = "Searching.";
    const timer = setTimeout(() => (work.hidden = false), QUIET_MILLISECONDS);
    return new Promise((resolve, reject) => {
      /** @param {ReturnType<Searches[Name]> | null} result */
      const end = (result) => {
        clearTimeout(timer);
        work.hidden = true;
        this.#abandon = worker.onmessage = null;
        resolve(result);
      };
      /** @param {string} message */
      const fail = (message) => {
        reject(new Error(message));
        this.stop();
      };
      this.#abandon = () => end(null);
      worker.onerror = () => fail("the browser could not run the search");
      worker.onmessage = ({ data }) => {
        if (data.progress) doing.textContent = inWords(JSON.parse(data.progress));
        else if (data.error) fail(data.error);
        else end(JSON.parse(data.result));
      };
      worker.postMessage({ name, args });
    });
  }
}

/** @param {Progress} progress */
function inWords({ isBuilding, lowerBound, best }) {
  const doing = isBuilding ? "Building tables for the search." : "Searching.";
  const least = lowerBound ? ` It takes at least ${lowerBound.toLocaleString("en")} moves.` : "";
  return `${doing}${least}${best ? ` The best so far has ${best.toLocaleString("en")}.` : ""}`;
}
