// The landscape that the page starts with.

import { Landscape } from "./erdwerk/erdwerk.js";

/**
 * Hills with a lake, over a cave of lava and a pocket of oil.
 * @param {import("./erdwerk/erdwerk.js").Materials} materials
 * @param {number} width
 * @param {number} height
 */
export function newLevel(materials, width, height) {
  const landscape = new Landscape(materials, width, height);
  for (let x = 0; x < width; x++) {
    const wave = (/** @type {number} */ length, /** @type {number} */ size) => size * Math.sin(x / length);
    const bump = (/** @type {number} */ middle, /** @type {number} */ reach) => Math.max(0, 1 - ((x - middle) / reach) ** 2);
    const surface = 150 + wave(70, 14) + wave(23, 4) + 85 * bump(215, 115) ** 2;
    const rock = 255 + wave(90, 16) + wave(19, 4);
    /** @type {[string, number, number][]} */
    const layers = [
      ["Water", 172, surface],
      ["Earth", surface, height],
      [surface > 168 ? "Sand" : "Turf", surface, surface + 5],
      ["Rock", rock, height],
      ["Granite", 335 + wave(31, 6), height],
      ["Coal", 222 + wave(40, 8), 222 + wave(40, 8) + 14 * bump(60, 55)],
      ["Gold", 305 - 9 * bump(370, 30), 305 + 9 * bump(370, 30)],
      ["Tunnel", 296 - 34 * bump(205, 105) ** 0.5, 296],
      ["Lava", 296, 296 + 24 * bump(205, 105) ** 0.5],
      ["Oil", 205 - 15 * bump(490, 65) ** 0.5, 205 + 15 * bump(490, 65) ** 0.5],
    ];
    for (const [material, top, bottom] of layers) {
      const rows = Math.round(bottom) - Math.round(top);
      if (rows > 0) landscape.fill(material, x, Math.round(top), 1, rows);
    }
  }
  return landscape;
}
