// Builds dist/hunt.html: the library as WebAssembly, the page's code and its style, in one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync, type BuildOptions } from "esbuild";

const MAX_BYTES = 6_000_000;

function cargo(command: string): void {
  execFileSync("cargo", command.split(" "), { cwd: "wasm", stdio: "inherit" });
}

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox114", "safari16.5"],
    loader: { ".md": "text" },
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

if (!process.argv.includes("--page-only")) {
  cargo("build --locked --release --target wasm32-unknown-unknown --target-dir target");
  cargo("run --locked --target-dir target --package bindgen --example bindgen");
}

// The generated glue can find its module by URL, but is always handed it here.
const worker = bundle("src/library/worker.ts", { define: { "import.meta.url": '""' } });
const script = bundle("src/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker) } });
const library = gzipSync(readFileSync("pkg/hunt_bg.wasm"), { level: 9 }).toString("base64");

// Only the one script runs, and nothing is fetched or sent. Styles are inline because the editor
// and the rule sheets bring their own.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const parts: Record<string, string> = {
  "{{policy}}": policy,
  "{{icon}}": encodeURIComponent(readFileSync("src/icon.svg", "utf8")),
  "<!-- style -->": `<style>${bundle("src/style/index.css")}</style>`,
  "<!-- library -->": `<script id="library" type="text/plain">${library}</script>`,
  "<!-- script -->": `<script>${script}</script>`,
};
const template = readFileSync("index.html", "utf8");
const page = template.replace(/\{\{\w+\}\}|<!-- \w+ -->/g, (slot) => parts[slot] ?? slot);

const bytes = Buffer.byteLength(page);
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, over ${MAX_BYTES}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/hunt.html", page);
console.log(`dist/hunt.html: ${(bytes / 1e6).toFixed(2)} MB`);
