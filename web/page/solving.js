// Shows a good answer at once, and then looks for the shortest.

import { find } from "../../solver/templates/player.js";

/** @param {number} count */
export function countOfMoves(count) {
  return `${count.toLocaleString("en")} ${count === 1 ? "move" : "moves"}`;
}

/** @param {Solution} solution */
function lengthInWords({ moves, lowerBound }) {
  if (!moves) return "This board is already solved.";
  if (moves.length === lowerBound) return `${countOfMoves(moves.length)}, the fewest possible.`;
  return `${countOfMoves(moves.length)}. This is not proven shortest: the shortest has at least ${lowerBound.toLocaleString("en")}.`;
}

/**
 * @param {Described} puzzle
 * @param {import("./searcher.js").Searcher} searcher
 * @param {import("../../solver/templates/player.js").Player} player
 */
export async function solve(puzzle, searcher, player) {
  const [length, change] = [find("#length", HTMLElement), find("#switch", HTMLButtonElement)];
  /** @param {Solution} solution */
  const show = (solution) => {
    player.load({ ...puzzle, moves: solution.moves });
    length.textContent = lengthInWords(solution);
    change.hidden = true;
  };
  const first = await searcher.ask("solve", puzzle.text, puzzle.goal, true);
  if (!first) return;
  show(first);
  // On such a board, a fast answer that is proven is the one that the command gives too.
  if (first.moves.length === first.lowerBound && puzzle.isAlwaysProven) return;

  const better = await searcher.ask("solve", puzzle.text, puzzle.goal, false);
  if (!better) return;
  if (player.made === 0 && better.moves.length <= first.moves.length) {
    show(better);
  } else if (better.moves.length >= first.moves.length) {
    length.textContent = lengthInWords({ ...first, lowerBound: Math.max(first.lowerBound, better.lowerBound) });
  } else {
    // Someone who is following the first answer on a real puzzle must not lose their place.
    change.textContent = `Start again with ${countOfMoves(better.moves.length)}`;
    change.onclick = () => show(better);
    change.hidden = false;
  }
}
