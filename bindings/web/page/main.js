// The page: a running landscape, and beside it the file of the chosen material.

import init, { Files, Materials, Painter } from "./erdwerk/erdwerk.js";
import { readDrop } from "./dropping.js";
import { newLevel } from "./level.js";

/** @typedef {import("./erdwerk/erdwerk.js").Diagnostic} Diagnostic */
/** @typedef {import("./erdwerk/erdwerk.js").Game} Game */

const STARTER = "Material.ocg";
const MILLISECONDS_A_FRAME = 28;
const TYPING_PAUSE = 200;
const MOST_PROBLEMS = 200;
const SWATCH = 20;
const HINT = "Hold the mouse on the landscape, and edit the material while it runs.";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

const canvas = find("#landscape", HTMLCanvasElement);
const editor = find("#text", HTMLTextAreaElement);
const status = find("#status", HTMLElement);
const game = find("#game", HTMLSelectElement);
const chooser = find("#open", HTMLInputElement);

await init();
const files = new Files();
/** @type {string[]} */
const starterFiles = await (await fetch("starter.json")).json();
await Promise.all(starterFiles.map(async (name) => add(`${STARTER}/${name}`, await fetch(`${STARTER}/${name}`))));

const groups = [STARTER];
let materials = new Materials(files, groups);
let landscape = newLevel(materials, canvas.width, canvas.height);
const painter = new Painter(materials);
let chosen = "Water";
let openFile = "";
/** Where the held mouse is. @type {[number, number] | undefined} */
let pointer;

/**
 * @param {string} path
 * @param {Response | File} source
 */
async function add(path, source) {
  files.add(path, new Uint8Array(await source.arrayBuffer()));
}

/** Shows what went wrong in place of the hint. @param {() => unknown} work */
async function attempt(work) {
  try {
    await work();
  } catch (error) {
    status.textContent = error instanceof Error ? error.message : String(error);
  }
}

/** Loads the files again. While the file `edited` has an error, the last good materials play on. @param {string} [edited] */
function reload(edited) {
  let loaded = new Materials(files, groups, /** @type {Game} */ (game.value));
  try {
    const problems = loaded.check();
    showProblems(problems);
    if (problems.some(({ file, severity }) => file === edited && severity === "error")) {
      status.textContent = "This file has an error, so its last good version plays.";
      return;
    }
    landscape.setMaterials(loaded);
    painter.setMaterials(loaded);
    [materials, loaded] = [loaded, materials];
    showMaterials();
    status.textContent = HINT;
  } finally {
    loaded.free();
  }
}

function showMaterials() {
  const entries = materials.list().sort((one, other) => one.name.localeCompare(other.name));
  chosen = entries.find(({ file }) => file === openFile)?.name ?? chosen;
  const choices = entries.map(({ name, file }) => {
    const swatch = make("canvas", { width: SWATCH, height: SWATCH });
    swatch.getContext("2d")?.putImageData(new ImageData(painter.swatch(materials, name, SWATCH), SWATCH), 0, 0);
    const onchange = () => {
      chosen = name;
      showFile(file);
    };
    return make("label", {}, make("input", { type: "radio", name: "material", checked: name === chosen, onchange }), swatch, name);
  });
  find("#materials", HTMLElement).replaceChildren(...choices);
}

/** @param {Diagnostic[]} problems */
function showProblems(problems) {
  const own = problems.filter(({ file }) => file === openFile);
  const ordered = [...own, ...problems.filter(({ file }) => file !== openFile)];
  const items = ordered.slice(0, MOST_PROBLEMS).map(({ severity, message, remedy, file, line }) => {
    const place = make("small", {}, `${severity} in ${file}${line ? `, line ${line}` : ""}`);
    const onclick = () => line && attempt(() => showLine(file, line));
    return make("li", {}, make("button", { className: severity, onclick }, remedy ? `${message}; ${remedy}` : message, place));
  });
  if (problems.length > MOST_PROBLEMS) items.push(make("li", {}, `${problems.length - MOST_PROBLEMS} more`));
  find("#problems", HTMLElement).replaceChildren(...items);
}

/** @param {string} file */
function showFile(file) {
  editor.value = files.text(file);
  find("#file", HTMLElement).textContent = openFile = file;
}

/**
 * @param {string} file
 * @param {number} line
 */
function showLine(file, line) {
  showFile(file);
  const lines = editor.value.split("\n").slice(0, line);
  const end = lines.join("\n").length;
  editor.setSelectionRange(end - (lines.at(-1) ?? "").length, end);
  editor.focus();
}

/** Each folder or pack is a group on top of the others, and loose files make one together. @param {import("./dropping.js").Dropped[]} dropped */
async function addGroups(dropped) {
  const folder = `dropped ${groups.length}`;
  const added = new Set();
  for (const { path, file } of dropped) {
    await add(`${folder}/${path}`, file);
    const top = `${folder}/${path.split("/")[0]}`;
    added.add(files.isFolder(top) ? top : folder);
  }
  groups.push(...added);
  reload();
  const first = materials.list().find(({ file }) => file.startsWith(`${folder}/`));
  if (!first) throw new Error("There is no material in what you gave. Drop a folder or pack with .ocm or .c4m files.");
  showFile(first.file);
  showMaterials();
}

/** @param {[number, number]} place */
function useTool([x, y]) {
  const size = find("#size", HTMLInputElement).valueAsNumber;
  switch (find("[name=tool]:checked", HTMLInputElement).value) {
    case "pour":
      return landscape.cast(chosen, x, y, size * 2, size);
    case "paint":
      return landscape.paint(chosen, x, y, size);
    case "dig":
      return landscape.dig(x, y, size);
    case "blast":
      pointer = undefined;
      return landscape.blast(x, y, size * 2);
  }
}

/** @param {PointerEvent} event */
function point({ offsetX, offsetY }) {
  const scale = canvas.width / canvas.clientWidth;
  const within = (/** @type {number} */ offset, /** @type {number} */ side) => Math.min(Math.max(Math.floor(offset * scale), 0), side - 1);
  pointer = [within(offsetX, canvas.width), within(offsetY, canvas.height)];
  return pointer;
}

function playFrame() {
  if (document.hidden) return;
  if (pointer) useTool(pointer);
  if (!find("#paused", HTMLInputElement).checked) {
    landscape.step();
    for (const event of landscape.events()) if (event.kind === "failure") status.textContent = event.message;
  }
  canvas.getContext("2d")?.putImageData(new ImageData(painter.picture(landscape), canvas.width), 0, 0);
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  attempt(() => useTool(point(event)));
});
canvas.addEventListener("pointermove", (event) => pointer && point(event));
canvas.addEventListener("lostpointercapture", () => (pointer = undefined));

let typing = 0;
editor.oninput = () =>
  attempt(() => {
    const file = openFile;
    files.setText(file, editor.value);
    clearTimeout(typing);
    typing = window.setTimeout(() => attempt(() => reload(file)), TYPING_PAUSE);
  });
game.onchange = () => attempt(reload);
find("#restart", HTMLElement).onclick = () =>
  attempt(() => {
    const old = landscape;
    landscape = newLevel(materials, canvas.width, canvas.height);
    old.free();
  });

chooser.onchange = () => attempt(() => addGroups([...(chooser.files ?? [])].map((file) => ({ path: file.name, file }))));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const transfer = event.dataTransfer;
  if (!transfer?.types.includes("Files")) return;
  event.preventDefault();
  attempt(async () => addGroups(await readDrop(transfer)));
};

showFile(`${STARTER}/${chosen}.ocm`);
reload();
setInterval(() => attempt(playFrame), MILLISECONDS_A_FRAME);
