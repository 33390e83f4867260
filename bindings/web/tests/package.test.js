// The package as a program uses it, here in Node.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Files, Landscape, Materials, Painter, initSync } from "../page/erdwerk/erdwerk.js";

const PACKAGE = new URL("../page/erdwerk/", import.meta.url);
const STARTER = new URL("../page/Material.ocg/", import.meta.url);
initSync({ module: readFileSync(new URL("erdwerk_bg.wasm", PACKAGE)) });

function starter() {
  const files = new Files();
  for (const name of readdirSync(STARTER)) files.add(`Material.ocg/${name}`, readFileSync(new URL(name, STARTER)));
  return new Materials(files, ["Material.ocg"]);
}

function play(landscape, frames) {
  for (let frame = 0; frame < frames; frame++) landscape.step();
}

test("the package is under 1 MB compressed", (context) => {
  const sizes = readdirSync(PACKAGE).map((name) => gzipSync(readFileSync(new URL(name, PACKAGE))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes with gzip`);
  assert.ok(total < 1_000_000, `${total} bytes`);
});

test("the manual's example runs", async () => {
  const manual = readFileSync(new URL("../../../docs/browser.md", import.meta.url), "utf8");
  const code = manual.match(/```js\n(.*?)```/s)[1].replace("./erdwerk/", PACKAGE.href);
  const prelude = "class ImageData { constructor(data) { this.data = data; } }; export let drawn; const context = { putImageData(image) { drawn = image; } };";
  const { drawn } = await import(`data:text/javascript,${encodeURIComponent(prelude + code)}`);
  assert.equal(drawn.data.length, 320 * 200 * 4);
});

test("the starter has no mistakes, and its Script reaction runs", () => {
  const materials = starter();
  assert.deepEqual(materials.check().filter(({ severity }) => severity !== "note"), []);
  const landscape = new Landscape(materials, 100, 60);
  landscape.fill("Earth", 0, 50, 100, 10);
  landscape.cast("Seed", 50, 30, 20, 3);
  play(landscape, 200);
  assert.equal(landscape.count("Seed"), 0);
  assert.ok(landscape.count("Turf") > 0);
});

test("a mistake is named with its file, line and remedy, in the file's own encoding", () => {
  const files = new Files();
  files.add("mod/Sand.c4m", Buffer.from("# K\xf6rner\r\n[Material]\r\nName=Sand\r\nDigFre=1\r\n", "latin1"));
  assert.match(files.text("mod/Sand.c4m"), /Körner/);
  const found = new Materials(files, ["mod"], "legacyclonk").check().find(({ line }) => line === 4);
  assert.deepEqual([found.file, found.remedy], ["mod/Sand.c4m", "did you mean `DigFree`?"]);
});

test("yields and refusals come as events", () => {
  const landscape = new Landscape(starter(), 100, 100);
  landscape.fill("Gold", 0, 0, 100, 100);
  landscape.blast(50, 50, 30);
  landscape.cast("Water", 50, 50, 4e9, 5);
  landscape.step();
  assert.deepEqual(landscape.events().map(({ kind }) => kind), ["yield", "failure"]);
});

test("the painter gives the parts that changed", () => {
  const materials = starter();
  const [landscape, painter] = [new Landscape(materials, 640, 480), new Painter(materials)];
  painter.update(landscape);
  const sky = painter.terrain(100, 100, 1, 1);
  landscape.paint("Brick", 100, 100, 10);
  const area = painter.update(landscape).reduce((sum, { width, height }) => sum + width * height, 0);
  assert.ok(area > 0 && area < (640 * 480) / 4, `${area} pixels`);
  assert.notDeepEqual(painter.terrain(100, 100, 1, 1), sky);
  assert.equal(painter.terrain(639, 479, 50, 50).length, 4);
});

test("a snapshot goes on to the same hash", () => {
  const materials = starter();
  const [first, second] = [new Landscape(materials, 100, 100), new Landscape(materials, 100, 100)];
  first.cast("Water", 50, 20, 500, 20);
  play(first, 10);
  const snapshot = first.save();
  play(first, 5);
  first.paint("Rock", 50, 90, 8);
  for (const landscape of [first, second]) {
    landscape.load(snapshot);
    play(landscape, 50);
  }
  assert.equal(first.hash(), second.hash());
  assert.equal(first.count("Rock"), 0);
});

test("bad input throws its cause, and all goes on working", () => {
  const [files, materials] = [new Files(), starter()];
  const landscape = new Landscape(materials, 50, 50);
  assert.throws(() => landscape.paint("Watr", 5, 5, 5), /did you mean `Water`/);
  assert.throws(() => landscape.load(new Uint8Array(20)), /not a saved landscape/);
  assert.throws(() => new Landscape(materials, 0, 1e6), /cannot be 0 by 1000000/);
  assert.throws(() => new Materials(files, [], "clonk"), /openclonk/);
  assert.throws(() => files.add("Material.ocg", new Uint8Array(500)), /Material.ocg/);
  assert.throws(() => files.text("Nothing.ocm"), /Nothing.ocm/);
  assert.equal(new Materials(files, ["nowhere"]).check()[0].code, "file-not-found");
  landscape.paint("Rock", 5, 5, 1);
  assert.equal(landscape.materialAt(5, 5), "Rock");
});
