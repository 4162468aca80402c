// What `src/lib.rs` exports, and the JSON that it returns.

interface Described {
  text: string;
  tiles: number[];
  rows: number;
  cols: number;
  pitch: number;
  picture: string;
  goal: string;
  isAlwaysProven: boolean;
  hasOwnGoal: boolean;
  goalPicture: string;
  isSolvable: boolean;
  parity: string;
  reachableGoals: string[];
}

interface Solution {
  moves: string;
  lowerBound: number;
}

interface Progress {
  isBuilding: boolean;
  lowerBound: number | null;
  best: number | null;
}

interface Searches {
  solve(board: string, goal: string, isFast: boolean): Solution;
  hint(board: string, goal: string): { solution: Solution; best: string[] };
  verify(
    board: string,
    goal: string,
    answer: string,
    expect: string,
    notation: string,
  ): { verdict: string; message: string; figures: { caption: string; text: string; picture: string }[] };
}

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  describe(text: string, size: string, goal: string): string;
  shuffle(size: string, goal: string, seed: number): string;
  Searcher: new (memoryLimit: number) => Record<string, (...args: unknown[]) => string>;
};

interface Navigator {
  deviceMemory?: number;
}
