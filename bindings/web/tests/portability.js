// `node portability.js FOLDER SCENE` is `portability SCENE` for the program's build for wasm in FOLDER.

import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, scene] = process.argv.slice(2);
const program = await import(pathToFileURL(`${folder}/portability.js`).href);
program.initSync({ module: readFileSync(`${folder}/portability_bg.wasm`) });
process.stdout.write(program.run(scene, await buffer(process.stdin)));
