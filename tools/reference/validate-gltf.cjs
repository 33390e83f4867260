// Runs Khronos's glTF validator on each file given, and prints one JSON line per file:
// {"file", "errors", "warnings"}. NODE_PATH has to lead to npm's `gltf-validator`.
const { readFileSync } = require("node:fs");
const validator = require("gltf-validator");

async function main() {
  for (const file of process.argv.slice(2)) {
    const report = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    const [errors, warnings] = [0, 1].map((severity) =>
      report.issues.messages.filter((issue) => issue.severity === severity).slice(0, 5),
    );
    console.log(JSON.stringify({ file, errors, warnings }));
  }
}

main();
