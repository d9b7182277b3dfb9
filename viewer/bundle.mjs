// node bundle.mjs PACKAGES OUT
//
// Bundles the page with the packages installed in the folder PACKAGES. Into the folder OUT it
// writes page_bundle.cpp, which defines what src/report/page.hpp declares, and the browser tests.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const [packages, out] = process.argv.slice(2).map((folder) => resolve(folder));
const modules = join(packages, "node_modules");
const { buildSync } = createRequire(join(packages, "package.json"))("esbuild");

// The paths in tsconfig.json lead to type declarations, which cannot be bundled.
const common = { bundle: true, nodePaths: [modules], tsconfigRaw: {}, logLevel: "warning" };

function licences() {
  const { dependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
  const notices = Object.entries(dependencies).map(
    ([name, version]) => `${name} ${version}\n\n${readFileSync(join(modules, name, "LICENSE"))}`,
  );
  const own = `Surefoot\n\n${readFileSync(join(here, "..", "LICENSE"))}`;
  return `/*!\n${[own, ...notices].join("\n")}*/`;
}

function bundlePage() {
  const { outputFiles } = buildSync({
    ...common,
    entryPoints: [join(here, "src", "main.ts")],
    // Browsers do not load modules from file://.
    format: "iife",
    target: "es2022",
    minify: true,
    legalComments: "none",
    banner: { js: licences() },
    outdir: out,
    write: false,
  });
  const text = (extension) => outputFiles.find((file) => file.path.endsWith(extension)).text;
  return { script: text(".js"), style: text(".css") };
}

function definition(name, text) {
  const literal = `R"bundle(${text})bundle"`;
  return `const std::string_view ${name}(${literal}, ${Buffer.byteLength(text)});\n`;
}

function bundleTests() {
  const folder = join(here, "tests");
  const tests = readdirSync(folder).filter((name) => name.endsWith(".test.ts"));
  buildSync({
    ...common,
    entryPoints: tests.map((name) => join(folder, name)),
    platform: "node",
    external: ["playwright-core"],
    outdir: join(out, "tests"),
    outExtension: { ".js": ".cjs" },
  });
}

mkdirSync(out, { recursive: true });
const { script, style } = bundlePage();
bundleTests();
writeFileSync(
  join(out, "page_bundle.cpp"),
  `#include "report/page.hpp"\nnamespace surefoot {\n` +
    `${definition("kPageScript", script)}${definition("kPageStyle", style)}}\n`,
);
