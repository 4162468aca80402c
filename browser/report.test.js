import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { LAPTOP, PHONE, open, program, scratch } from "./harness.js";

const MARKUP = `<img src=x onerror=alert(1)>&amp;"'${"x".repeat(90)}`;
const FILES = {
  "boards/one.txt": "1 2 3/4 5 6/7 0 8",
  "right/solve.sh": "echo r",
  "detour/solve.sh": "echo rlr",
  [`${MARKUP}/solve.sh`]: "cat message >&2; exit 1",
  [`${MARKUP}/message`]: `</pre>${MARKUP}`,
};
for (const [name, text] of Object.entries(FILES)) {
  mkdirSync(join(scratch, name, ".."), { recursive: true });
  writeFileSync(join(scratch, name), text);
}
const options = ["--run", "sh solve.sh", "--puzzles", "boards", "--format", "html", "--output", "class.html"];
const graded = spawnSync(program("checker"), ["grade", "right", "detour", MARKUP, ...options], { cwd: scratch });
assert.equal(graded.status, 1, String(graded.stderr));

test("the class comes first, and a row opens on its failure drawn as a board", async (t) => {
  const page = await open(t, "class.html");
  assert.deepEqual(await page.getByRole("definition").allInnerTexts(), ["3", "1", "33.3%", "0.0%"]);
  const row = page.locator(".submission", { hasText: "detour" });
  const board = row.getByRole("img", { name: "1 2 3/4 5 6/7 0 8" }).last();
  assert.ok(await board.isHidden());
  await row.getByText("detour").click();
  assert.ok(await board.isVisible());
  assert.ok(await row.getByRole("heading", { name: "not-shortest one" }).isVisible());
});

test("names and output stay text", async (t) => {
  const page = await open(t, "class.html");
  await page.getByText(MARKUP, { exact: true }).click();
  assert.ok(await page.locator("pre", { hasText: `</pre>${MARKUP}` }).first().isVisible());
  assert.equal(await page.locator("img").count(), 0);
});

test("nothing overflows a laptop or a phone, and both themes are followed", async (t) => {
  const backgrounds = new Set();
  for (const viewport of [LAPTOP, PHONE]) {
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      const page = await open(t, "class.html", { viewport, colorScheme });
      const [width, background] = await page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        return [document.documentElement.scrollWidth, getComputedStyle(document.body).backgroundColor];
      });
      assert.equal(width, viewport.width);
      backgrounds.add(background);
    }
  }
  assert.equal(backgrounds.size, 2);
});
