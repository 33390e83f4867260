// The page as a visitor uses it, in Chromium. With ERDWERK_BLESS set, it takes the manual's picture.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const GAMES_GROUP = "/usr/share/games/openclonk/Material.ocg";
const GOO = "[Material]\nName=Goo\nDensity=60\nTextureOverlay=gold\nDigFre=1\n";

const server = createServer(async ({ url }, response) => {
  const path = new URL(url, "http://page").pathname;
  const body = await readFile(new URL(`../page${path}`, import.meta.url)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const scratch = mkdtempSync(join(tmpdir(), "erdwerk-"));

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs `visit` on a fresh page, and fails if the page throws. */
function onPage(name, visit) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(60_000);
    try {
      await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
      await page.getByText("Hold the mouse").waitFor();
      await visit(page);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  });
}

function choose(page, label) {
  return page.locator("fieldset").getByText(label, { exact: true }).click();
}

/** Holds the mouse on a pixel of the landscape. */
async function press(page, [x, y], delay = 0) {
  const landscape = page.locator("#landscape");
  const scale = (await landscape.boundingBox()).width / 640;
  await landscape.click({ position: { x: x * scale, y: y * scale }, delay });
}

/** Waits until a pixel of the landscape is, or is not, mostly blue as the sky is. */
function skyAt(page, place, isSky) {
  return page.waitForFunction(
    ([[x, y], isSky]) => {
      const [red, , blue, alpha] = document.querySelector("#landscape").getContext("2d").getImageData(x, y, 1, 1).data;
      return alpha > 0 && blue > red + 40 === isSky;
    },
    [place, isSky],
  );
}

/** Drops files and folders of the disk on the page. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

onPage("painted earth hangs in the sky until its file makes it unstable", async (page) => {
  await skyAt(page, [450, 40], true);
  await choose(page, "Paint");
  await choose(page, "Earth");
  await press(page, [450, 40]);
  await skyAt(page, [450, 40], false);

  const editor = page.getByLabel("Material.ocg/Earth.ocm");
  await editor.fill((await editor.inputValue()).replace("[Material]", "[Material]\nInstable=1"));
  await skyAt(page, [450, 40], true);
});

onPage("a mistake is shown, leads to its line, and leaves the material playing", async (page) => {
  const editor = page.getByLabel("Material.ocg/Water.ocm");
  const good = await editor.inputValue();
  await editor.fill(good.replace("Instable=1", "Instabel=1"));
  await page.getByRole("button", { name: "did you mean `Instable`" }).click();
  assert.equal(await editor.evaluate((text) => text.value.slice(text.selectionStart, text.selectionEnd)), "Instabel=1");

  await editor.fill("half typed");
  await page.getByText("last good version plays").waitFor();
  assert.ok(await page.getByLabel("Water", { exact: true }).isChecked());
  await editor.fill(good);
  await page.getByText("Hold the mouse").waitFor();
  assert.equal(await page.getByRole("button", { name: "Water.ocm" }).count(), 0);
});

onPage("a dropped folder is checked and can be painted with", async (page) => {
  mkdirSync(join(scratch, "Mod.ocg"));
  writeFileSync(join(scratch, "Mod.ocg/Goo.ocm"), GOO);
  await drop(page, join(scratch, "Mod.ocg"));
  await page.getByRole("button", { name: /DigFree.*Goo.ocm, line 5/ }).waitFor();
  await choose(page, "Paint");
  await press(page, [100, 40]);
  await skyAt(page, [100, 40], false);
});

onPage("OpenClonk's packed group loads, and a damaged one is named", async (page) => {
  await page.getByLabel("Drop a material group").setInputFiles({ name: "Torn.ocg", mimeType: "", buffer: Buffer.from("torn") });
  await page.getByRole("status").getByText("Torn.ocg").waitFor();
  await drop(page, GAMES_GROUP);
  await choose(page, "Firestone");
  assert.match(await page.getByLabel("Firestone.ocm").inputValue(), /Name=Firestone/);
});

onPage("a blast opens the ground", async (page) => {
  await skyAt(page, [400, 155], false);
  await choose(page, "Blast");
  await press(page, [400, 145]);
  await skyAt(page, [400, 155], true);
  if (!process.env.ERDWERK_BLESS) return;

  await choose(page, "Pour");
  await choose(page, "Sand");
  await press(page, [60, 60], 2000);
  await choose(page, "Lava");
  const editor = page.getByLabel("Lava.ocm");
  await editor.fill((await editor.inputValue()).replace("WindDrift", "WindDrfit"));
  await page.getByRole("button", { name: "WindDrfit" }).waitFor();
  await press(page, [250, 50], 1500);
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/pictures/browser.png", import.meta.url)) });
});
