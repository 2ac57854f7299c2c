// Tests the package as a user gets it: packed, installed in an empty project, and compiled there
// together with the manual's examples.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const sdk = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "bobby-sdk-"));
const env = { BOBBY_BIN: join(sdk, "../build/bin/bobby"), ...process.env };
const run = (command, ...args) => execFileSync(command, args, { cwd: project, env, stdio: "inherit" });
const filesEnding = (suffix) => readdirSync(project).filter((name) => name.endsWith(suffix)).map((name) => `./${name}`);

// A page's ts blocks, in order, are one program.
function writeExample(name, page) {
  const blocks = [...readFileSync(join(sdk, page), "utf8").matchAll(/^```ts\n(.*?)^```$/gms)];
  if (blocks.length === 0) throw new Error(`${page} has no example`);
  writeFileSync(join(project, "examples", `${name}.ts`), blocks.map(([, code]) => code).join("\n"));
}

try {
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run("npm", "pack", sdk, "--silent");
  run("npm", "install", "--offline", "--no-audit", "--no-fund", "--silent", ...filesEnding(".tgz"));

  cpSync(join(sdk, "test"), project, { recursive: true });
  mkdirSync(join(project, "examples"));
  writeExample("readme", "README.md");
  writeExample("manual", "../docs/sdk.md");
  const { compilerOptions } = JSON.parse(readFileSync(join(project, "tsconfig.json"), "utf8"));
  // Without `paths`, the name leads to the installed copy.
  Object.assign(compilerOptions, { paths: undefined, noEmit: false, typeRoots: [join(sdk, "node_modules/@types")] });
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  run(process.execPath, join(sdk, "node_modules/typescript/bin/tsc"));

  run(process.execPath, "--test", "--test-concurrency=1", "--test-reporter=spec", ...filesEnding(".test.js"));
} finally {
  rmSync(project, { recursive: true, force: true });
}
